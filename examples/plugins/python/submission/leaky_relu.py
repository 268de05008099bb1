def kernel(input, negative_slope):
    return input.where(input > 0, input * negative_slope)
