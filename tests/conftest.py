_LONGEST_ID = 100


def pytest_make_parametrize_id(val):
    """pytest keeps a test's id in an environment variable, whose length Windows limits."""
    if isinstance(val, str | bytes) and len(val) > _LONGEST_ID:
        return ascii(val[:_LONGEST_ID])
    return None
