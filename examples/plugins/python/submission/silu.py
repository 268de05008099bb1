def kernel(input):
    return input * input.sigmoid()
