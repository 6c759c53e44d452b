"""Who is at the keyboard."""


def signed_in_name() -> str | None:
    """The name that sign-in vouches for. Without one, forms ask the person to type theirs."""
    return None
