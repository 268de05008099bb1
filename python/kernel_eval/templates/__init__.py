"""Files that commands copy for the user. Nothing here is imported."""
