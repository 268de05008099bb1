from collections.abc import Sequence

def main(
    arguments: Sequence[bytes],
    python: str,
    package: str,
    import_paths: Sequence[str],
    torch: Sequence[str],
    installed_submission: Sequence[str],
) -> int: ...
