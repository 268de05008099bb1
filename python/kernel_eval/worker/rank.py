"""One rank of a multi-card case: the trusted golden's, or the untrusted candidate's."""

import json
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
import torch.distributed as dist
from torch._C._distributed_c10d import FileStore
from torch.utils._pytree import tree_map_only

from kernel_eval.worker import tracing
from kernel_eval.worker.candidate import CandidateWorker
from kernel_eval.worker.exports import PACKAGE
from kernel_eval.worker.guard import Guard
from kernel_eval.worker.rank_hook import CALL_HOOK, GOLDEN_HOOK, call_hook_source
from kernel_eval.worker.rank_inputs import Repeats
from kernel_eval.worker.server import Message, Worker
from kernel_eval.worker.task_files import execute, seed_generators
from kernel_eval.worker.values import decode_keywords

_BACKENDS = {"cpu": "gloo", "npu": "hccl", "cuda": "nccl"}
_LOOPBACK_ONLY = {
    "GLOO_SOCKET_IFNAME": "lo",
    "HCCL_IF_IP": "127.0.0.1",
    "NCCL_SOCKET_IFNAME": "lo",
}
_COLLECTIVES = ("c10d::", "_c10d_functional::")
# Stands in inputs for the name of the communicator, which is another on the candidate's ranks.
_OWN_COMMUNICATOR = "\0hcomm_info"


def _threads() -> set[int]:
    return set(map(int, os.listdir("/proc/self/task")))


def _replacing(old: str, new: str, inputs: Any) -> Any:
    return tree_map_only(str, lambda text: new if text == old else text, inputs)


def _dense(value: Any) -> Any:
    return tree_map_only(torch.Tensor, lambda it: it.detach().contiguous(), value)


class _Rank(Worker):
    context: Message
    backend_threads: set[int]

    def join(
        self, rank: int, world_size: int, directory: list[int], threads: int, context: Message
    ) -> Message:
        device = self.card.device if self.card else torch.device("cpu")
        torch.set_num_threads(min(threads, torch.get_num_threads()))
        os.environ.update(_LOOPBACK_ONLY)
        before = _threads()
        # A file, since a port could be taken, and other users could reach it.
        store = FileStore(os.path.join(os.fsdecode(bytes(directory)), "store"), world_size)
        dist.init_process_group(
            _BACKENDS[device.type], store=store, rank=rank, world_size=world_size
        )
        group: Any = dist.group.WORLD
        if device.type == "npu":
            # This also creates the communicator, which would otherwise wait for its first use.
            communicator = group._get_backend(torch.device("npu")).get_hccl_comm_name(rank)
        else:
            communicator = f"{_BACKENDS[device.type]}:{group.group_name}"
        self.backend_threads = _threads() - before
        self.context = decode_keywords(context, []) | {
            "rank": rank,
            "world_size": world_size,
            "device": device,
            "dist": dist,
            "torch_npu": sys.modules.get("torch_npu"),
            "hcomm_info": communicator,
        }
        return {}

    def call(self, function: str, keywords: Message, *rest: Any, **more: Any) -> Message:
        keywords = _replacing(_OWN_COMMUNICATOR, self.context["hcomm_info"], keywords)
        return super().call(function, keywords, *rest, **more)

    def after_call(self, reply: Message) -> None:
        super().after_call(reply)
        if self.card and "error" in reply:
            # At once, since the judge would wait for the other ranks, and they for this one.
            self._channel.reply(reply)


class GoldenRank(_Rank):
    def load(self, path: list[int]) -> Message:
        file = Path(os.fsdecode(bytes(path)))
        sys.path.append(str(file.parent))
        hooks = vars(execute(str(file)))
        if not callable(hooks.get(GOLDEN_HOOK)):
            raise AttributeError(f"{file} defines no function named {GOLDEN_HOOK}")
        self._golden = hooks[GOLDEN_HOOK]
        self._make_inputs: Any = hooks.get("mc2_make_rank_inputs")
        self._given_attrs = self.context["attrs"]
        self._repeats = Repeats()
        self.functions |= {"inputs": self._inputs, "golden": self._truth, "trace": self._trace}
        return {
            "makes_inputs": self._make_inputs is not None,
            "call_hook": call_hook_source(file) if CALL_HOOK in hooks else "",
        }

    def _inputs(self, case: Message, seed: int, as_given: bool) -> tuple[Any, list[str]]:
        seed_generators(seed + self.context["rank"])
        # The golden gets it too, in case it draws another rank's inputs. A hook may add to it.
        secret = {} if as_given else {"seed": (seed >> 32) % 2**30}
        case["attrs"] = self.context["attrs"] = self._given_attrs | secret
        inputs = self._make_inputs(self.context, case)
        inputs = tree_map_only(torch.Tensor, torch.Tensor.cpu, _dense(inputs))
        inputs = _replacing(self.context["hcomm_info"], _OWN_COMMUNICATOR, inputs)
        return self._repeats.vary(inputs, seed)

    def _truth(self, inputs: Any) -> Any:
        return _dense(self._golden(self.context, inputs, self.context["attrs"]))

    def _trace(self, inputs: Any) -> str:
        tensors: list[torch.Tensor] = []
        tree_map_only(torch.Tensor, tensors.append, inputs)
        return json.dumps(tracing.trace(lambda **_: self._truth(inputs), {"inputs": tensors}))


class _RankGuard(Guard):
    """Lets the task's hook use the framework, and the candidate its collectives."""

    def __init__(self, mode: str, backend_threads: set[int]) -> None:
        super().__init__(mode)
        self._backend_threads = backend_threads
        self._is_in_candidate = False

    def around(self, candidate: Callable[..., Any]) -> Callable[..., Any]:
        def guarded(*arguments: Any, **keywords: Any) -> Any:
            self._is_in_candidate = True
            try:
                return candidate(*arguments, **keywords)
            finally:
                self._is_in_candidate = False

        return guarded

    def _on_operator(self, operator: str, arguments: list[Any], run: Callable[[], Any]) -> Any:
        if not self._is_in_candidate or threading.get_native_id() in self._backend_threads:
            return run()
        if not operator.startswith(_COLLECTIVES) or self._thread.inside_operator:
            return super()._on_operator(operator, arguments, run)
        self._thread.inside_operator = True
        try:
            result = run()
            if "reduce_scatter" in operator and dist.get_backend() == "gloo":
                # Gloo leaves a copy to whoever waits.
                work = result[-1] if isinstance(result, tuple) else result
                if isinstance(work, torch.ScriptObject):
                    dist.Work.unbox(work).wait()
            return result
        finally:
            self._thread.inside_operator = False


def _default_call(candidate: Callable[..., Any], context: Message, inputs: Any, attrs: Any) -> Any:
    arguments = inputs["x1"], inputs["x2"], context["hcomm_info"], context["world_size"]
    bias, transposes = inputs.get("bias"), bool(attrs.get("is_trans_b"))
    if context["operator"].replace("_", "").lower() == "allgathermatmul":
        keywords = {"bias": bias, "gather_output": bool(attrs.get("gather_output"))}
    else:
        keywords = {"reduce_op": attrs.get("reduce_op", "sum"), "bias": bias}
    keywords["is_trans_b"] = transposes
    try:
        return candidate(*arguments, **keywords)
    except TypeError:
        return candidate(*arguments, *keywords.values())


class CandidateRank(_Rank, CandidateWorker):
    def prepare(self, call_hook: str, mode: str) -> Message:
        hooks: Message = {"__name__": "golden", CALL_HOOK: _default_call}
        exec(compile(call_hook, CALL_HOOK, "exec"), hooks)
        self._call_hook = hooks[CALL_HOOK]
        if mode != "off":
            self._guard = _RankGuard(mode, self.backend_threads)
        return {}

    def load_candidate(self, directory: list[int], names: list[str], matched: str) -> Message:
        self.load(directory)
        offered = [f"{place}.{it}" for place in (PACKAGE, f"torch.ops.{PACKAGE}") for it in names]
        candidate = self.functions[next(filter(self.functions.__contains__, offered), matched)]
        if isinstance(self._guard, _RankGuard):
            candidate = self._guard.around(candidate)
        hook, context = self._call_hook, self.context
        self.functions["candidate"] = lambda inputs: hook(
            candidate, context, inputs, context["attrs"]
        )
        return {}
