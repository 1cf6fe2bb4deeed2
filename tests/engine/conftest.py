from nurikabe.conftest import no_failed_assertion

__all__ = ["no_failed_assertion"]
