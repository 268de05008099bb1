"""What both workers do: answer the judge's requests, and call functions on its tensors."""

import math
import os
import platform
import traceback
from collections.abc import Callable
from typing import Any

import torch

from kernel_eval.worker.channel import Channel
from kernel_eval.worker.values import decode_keywords, describe, encode

Message = dict[str, Any]

_OWN_DIRECTORY = os.path.dirname(__file__)
_MOST_FRAMES = 8
_MOST_CHARACTERS = 4000


def explain(error: BaseException) -> str:
    """The exception on the first line, then the last frames that are not ours."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((_OWN_DIRECTORY, "<frozen"))
    ]
    headline = f"{type(error).__name__}: {error}"[:_MOST_CHARACTERS]
    text = "\n".join([headline, "".join(traceback.format_list(frames[-_MOST_FRAMES:]))])
    return text.rstrip().encode(errors="replace").decode()


class Worker:
    def __init__(self) -> None:
        self._channel = Channel()
        # Keeps the last call's outputs alive until the judge has taken them.
        self._outputs: list[torch.Tensor] = []
        # Large enough to start the thread pool, whose stopping is part of every call's overhead.
        sample = torch.ones(1 << 17)
        self.functions: dict[str, Callable[..., Any]] = {"nothing": lambda: sample}

    def serve(self) -> None:
        torch.set_grad_enabled(False)
        # Cached results and anchors are keyed by all of this.
        reply: Message = {
            "pytorch": torch.__version__,
            "pytorch_threads": str(torch.get_num_threads()),
            "python": platform.python_version(),
        }
        while True:
            self._channel.reply(reply)
            request = self._channel.request()
            try:
                reply = getattr(self, request.pop("do"))(**request)
            except BaseException as error:
                reply = {"error": explain(error)}

    def call(
        self, function: str, keywords: Message, tensors: list[Message], seed: int | None
    ) -> Message:
        self._outputs = []
        inputs = [self._view(**tensor) for tensor in tensors]
        arguments = decode_keywords(keywords, inputs)
        target = self.functions[function]
        self.before_call(inputs, seed)
        # The judge writes the inputs during this stop, and starts its clock when it ends.
        self._channel.reply({})
        try:
            value = encode(target(**arguments), self._outputs)
            reply = {"value": value, "tensors": [describe(output) for output in self._outputs]}
        except BaseException as error:
            reply = {"error": explain(error)}
        self.after_call(reply)
        return reply

    def before_call(self, inputs: list[torch.Tensor], seed: int | None) -> None:
        """Runs before the inputs have their values."""

    def after_call(self, reply: Message) -> None:
        """Runs inside the timed window."""

    def _view(self, dtype: str, shape: list[int], offset: int | None) -> torch.Tensor:
        kind, count = getattr(torch, dtype), math.prod(shape)
        if offset is None:
            return torch.empty(shape, dtype=kind, device="meta")
        if count == 0:
            return torch.empty(shape, dtype=kind)
        flat = torch.frombuffer(self._channel.arena, dtype=kind, count=count, offset=offset)
        return flat.view(shape)
