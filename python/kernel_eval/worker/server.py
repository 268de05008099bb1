"""What both workers do: answer the judge's requests, and call functions on its tensors."""

import contextlib
import math
import os
import platform
import re
import time
import traceback
from collections.abc import Callable
from typing import Any

import torch

from kernel_eval.worker.accelerator import Accelerator, open_accelerator
from kernel_eval.worker.channel import Channel
from kernel_eval.worker.values import DEFECT, decode_keywords, describe, encode

Message = dict[str, Any]

_OWN_DIRECTORY = os.path.dirname(__file__)
_MOST_FRAMES = 8
_MOST_CAUSES = 4
_MOST_CHARACTERS = 4000


def explain(error: BaseException) -> str:
    """The exception on the first line, then the last frames that are not ours."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((_OWN_DIRECTORY, "<frozen"))
    ]
    # PyTorch hides the loader's "undefined symbol" in the cause of a vague error.
    causes = [error]
    while (cause := causes[-1].__cause__) is not None and len(causes) < _MOST_CAUSES:
        causes.append(cause)
    headline = ", from ".join(f"{type(it).__name__}: {it}" for it in causes)[:_MOST_CHARACTERS]
    # Not in the judge, since a crafted name can keep a demangler busy for ever.
    headline = re.sub(
        r"(?<=undefined symbol: )_Z\w+", lambda it: torch._C._demangle(it[0]), headline
    )[:_MOST_CHARACTERS]
    text = "\n".join([headline, "".join(traceback.format_list(frames[-_MOST_FRAMES:]))])
    return text.rstrip().encode(errors="replace").decode()


class Worker:
    def __init__(self) -> None:
        self._channel = Channel()
        # Keeps the last call's outputs alive until the judge has taken them.
        self._outputs: list[torch.Tensor] = []
        self.card: Accelerator | None = None
        self._sample: torch.Tensor | None = None
        self.functions: dict[str, Callable[..., Any]] = {"spin": self._spin}
        # Cached results and anchors are keyed by all of this. Asking also sets OpenMP up.
        self._greeting: Message = {
            "pytorch": torch.__version__,
            "pytorch_threads": str(torch.get_num_threads()),
            "python": platform.python_version(),
        }

    def serve(self) -> None:
        torch.set_grad_enabled(False)
        reply = self._greeting
        while True:
            self._channel.reply(reply)
            request = self._channel.request()
            try:
                reply = getattr(self, request.pop("do"))(**request)
            except BaseException as error:
                reply = {"error": explain(error)}

    def attach(self, device: str) -> Message:
        self.card = open_accelerator(device)
        self.functions["nothing"] = lambda: None
        return self.card.facts()

    def probe(self) -> Message:
        assert self.card
        self.card.probe()
        return {}

    def start_profile(self, directory: list[int], level: str, boost: bool) -> Message:
        assert self.card
        self.card.start_profile(os.fsdecode(bytes(directory)), level, boost)
        return {}

    def stop_profile(self) -> Message:
        assert self.card
        self.card.stop_profile()
        return {}

    def call(
        self,
        function: str,
        keywords: Message,
        tensors: list[Message],
        seed: int | None,
        on_card: bool,
        staged: bool,
    ) -> Message:
        self._outputs = []
        if staged and self._sample is None:
            # Large enough to start the thread pool, whose stopping is part of every timed call's
            # overhead. Any earlier, its spinning would slow both workers' start.
            self._sample = torch.ones(1 << 17, device="cpu")
        inputs = [self._view(**tensor) for tensor in tensors]
        card = self.card if on_card else None
        if card:
            # The judge writes the inputs during this stop.
            self._channel.reply({})
            inputs = [card.upload(tensor) for tensor in inputs]
            card.open_call()
        arguments = decode_keywords(keywords, inputs)
        positional = arguments.pop("*", ())
        target = self.functions[function]
        self.before_call(inputs, seed)
        if staged:
            # On the host it writes them during this one. Its clock starts when the stop ends.
            self._channel.reply({})
        try:
            value = encode(target(*positional, **arguments), self._outputs)
            if card:
                card.synchronize()
            reply = {"value": value, "tensors": [describe(output) for output in self._outputs]}
        except BaseException as error:
            reply = {"error": explain(error)}
        self.after_call(reply)
        if card:
            self._channel.reply({})
            self._bring_back(card, inputs, reply)
        return reply

    def _bring_back(self, card: Accelerator, inputs: list[torch.Tensor], reply: Message) -> None:
        """Points the reply at copies of the outputs on the host."""
        if "error" in reply:
            # After a device fault this fails too, and would hide the first error.
            with contextlib.suppress(Exception):
                card.close_call()
            return
        card.close_call()
        storages = {it.untyped_storage().data_ptr() for it in inputs if it.numel()}
        for position, described in enumerate(reply["tensors"]):
            output = self._outputs[position]
            if not described[DEFECT] and output.device != card.device:
                described[DEFECT] = "elsewhere"
            if not described[DEFECT]:
                if output.untyped_storage().data_ptr() in storages:
                    reply["aliases_inputs"] = True
                self._outputs[position] = card.download(output)
                reply["tensors"][position] = describe(self._outputs[position])

    def before_call(self, inputs: list[torch.Tensor], seed: int | None) -> None:
        """Runs before the clock starts; on the host, the inputs may have no values yet."""

    def after_call(self, reply: Message) -> None:
        """Runs inside the timed window."""

    def _spin(self, microseconds: float) -> torch.Tensor | None:
        end = time.monotonic() + microseconds / 1e6
        while time.monotonic() < end:
            pass
        return self._sample

    def _view(self, dtype: str, shape: list[int], offset: int | None) -> torch.Tensor:
        kind, count = getattr(torch, dtype), math.prod(shape)
        if offset is None:
            return torch.empty(shape, dtype=kind, device="meta")
        if count == 0:
            return torch.empty(shape, dtype=kind)
        flat = torch.frombuffer(self._channel.arena, dtype=kind, count=count, offset=offset)
        return flat.view(shape)
