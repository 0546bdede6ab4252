from typing import Literal


class FanlaneError(Exception):
    """The base of this package's errors. A mistake in how a function is called is a TypeError or a ValueError."""

    # All the arguments are in args, so that an error can be pickled, as task queues do. The message is first.
    def __str__(self) -> str:
        return str(self.args[0])


class InvalidEventError(FanlaneError):
    """The event breaks a limit, or holds a value that cannot arrive as it is."""


class IdempotencyConflictError(FanlaneError):
    """The idempotency key belongs to an event of another type."""


class SetupError(FanlaneError):
    """The database has no outbox or too old a one, or the role may not emit."""


class VerificationError(FanlaneError):
    """A delivery is not to be trusted."""

    def __init__(self, message: str, reason: Literal["malformed", "timestamp", "mismatch"]) -> None:
        super().__init__(message, reason)
        self.reason = reason


class APIError(FanlaneError):
    """The API refused a pull. The reason is None if something else answered, such as a proxy."""

    def __init__(self, message: str, status: int, reason: str | None, retry_after: float) -> None:
        super().__init__(message, status, reason, retry_after)
        self.status = status
        self.reason = reason
        self.retry_after = retry_after


class HandlerError(FanlaneError):
    """The handler of a pulled delivery raised this error's __cause__."""

    def __init__(self, message: str, delivery_id: str) -> None:
        super().__init__(message, delivery_id)
        self.delivery_id = delivery_id
