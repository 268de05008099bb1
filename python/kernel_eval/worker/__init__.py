"""The processes that call PyTorch for the judge. They decide nothing."""
