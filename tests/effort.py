"""How many random cases a test tries: a quarter of them, or with `--thorough` all."""

from hypothesis import HealthCheck, settings

_ALL = 100  # For a property that names no number of its own.


def choose_effort(*, is_thorough):
    """Before any test is loaded."""
    settings.register_profile(
        "seeded",
        max_examples=_ALL if is_thorough else _ALL // 4,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("seeded")


def cases(most):
    return max(1, most * settings().max_examples // _ALL)
