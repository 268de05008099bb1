from kernel_eval.data.data_generator import DataGenerator

__all__ = ["DataGenerator"]
