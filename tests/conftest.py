import gc


def pytest_collection_finish():
    """What collection loaded lives to the end, so the garbage collector need not search it."""
    gc.freeze()
    gc.set_threshold(50_000)
