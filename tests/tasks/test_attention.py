"""Attention and its prologue: each golden against a plain statement of its meaning."""

import math
from collections.abc import Callable, Iterable

import pytest
import torch
from goldens import (
    NAN,
    assert_matches,
    doubles,
    draw,
    golden,
    in_small_blocks,
    positions,
)

causal_or_not = pytest.mark.parametrize("is_causal", [False, True])


def attention(
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    scale: float,
    is_causal: bool,
    listed: Callable[[int, int, int], Iterable[int]] | None = None,
) -> torch.Tensor:
    """One query and head at a time, on [B, positions, heads, features]."""
    (_, queries, heads, _), (_, keys, key_heads, _) = query.shape, key.shape
    y = query.new_zeros(*query.shape[:3], value.shape[3])
    for b, i, h in positions(query.shape[:3]):
        g = h // (heads // key_heads)
        candidates = set(listed(b, i, g)) if listed else range(keys)
        seen = [j for j in candidates if not is_causal or j <= i + keys - queries]
        if seen:
            weights = (scale * key[b, seen, g] @ query[b, i, h]).exp()
            y[b, i, h] = weights @ value[b, seen, g] / weights.sum()
    return y


@causal_or_not
@pytest.mark.parametrize(("name", "heads"), [("mha", 3), ("gqa", 6)])
@pytest.mark.parametrize(("given", "scale"), [(-1.0, 0.5), (0.0, 0.5), (0.3, 0.3)])
def test_mha_and_gqa(name: str, heads: int, given: float, scale: float, is_causal: bool) -> None:
    query, (key, value) = draw(2, 5, heads, 4), draw(2, 2, 7, 3, 4)
    expected = attention(query, key, value, scale, is_causal)
    for function in golden(name), in_small_blocks(name, _ROWS=4, _SCORES=56):
        y = function(query=query, key=key, value=value, scaleValue=given, is_causal=is_causal)
        assert_matches(y, expected)


@pytest.mark.parametrize("name", ["mha", "gqa"])
def test_a_causal_mask_needs_enough_keys(name: str) -> None:
    key = draw(1, 2, 1, 4)
    with pytest.raises(ValueError, match="S <= Skv"):
        golden(name)(query=draw(1, 3, 1, 4), key=key, value=key, is_causal=True)


@pytest.mark.parametrize("name", ["mha", "gqa", "mla", "sparse_flash_attention"])
def test_attention_holds_scores_in_the_input_dtype(name: str) -> None:
    # The scores, 256 and 257, are the same in bfloat16.
    query = torch.ones(1, 1, 1, 2).bfloat16()
    key = torch.tensor([256, 0, 256, 1]).view(1, 2, 1, 2).bfloat16()
    arguments = {"query": query, "key": key, "value": key}
    if name == "mla":
        rope = {"q_rope": query * 0, "k_rope": key}
        arguments = {"q_nope": query, "k_nope": key, "v": key, **rope}
    if name == "sparse_flash_attention":
        arguments["sparseIndices"] = torch.tensor([[[[1, 0]]]], dtype=torch.int32)
    y = golden(name)(**arguments, scaleValue=1.0)
    assert_matches(y.flatten(), torch.tensor([256, 0.5]).bfloat16())


every_layout = pytest.mark.parametrize("layout", ["BSND", "BNSD"])


def laid_out(layout: str, tensor: torch.Tensor) -> torch.Tensor:
    return tensor.transpose(1, 2).contiguous() if layout == "BNSD" else tensor


@every_layout
@causal_or_not
@pytest.mark.parametrize(("key_heads", "given", "scale"), [(1, -1.0, 1 / 3), (2, 0.2, 0.2)])
def test_mla(layout: str, is_causal: bool, key_heads: int, given: float, scale: float) -> None:
    query, key, v = draw(2, 3, 4, 9), draw(2, 5, key_heads, 9), draw(2, 5, key_heads, 7)
    parts = [*query.split(7, -1), *key.split(7, -1), v]
    names = ["q_nope", "q_rope", "k_nope", "k_rope", "v"]
    inputs = {name: laid_out(layout, part) for name, part in zip(names, parts, strict=True)}
    for function in golden("mla"), in_small_blocks("mla", _ROWS=4, _SCORES=1):
        y = function(
            **inputs,
            numKVHeads=key_heads,
            scaleValue=given,
            inputLayout=layout,
            is_causal=is_causal,
        )
        assert_matches(y, laid_out(layout, attention(query, key, v, scale, is_causal)))


@every_layout
@causal_or_not
def test_sparse_flash_attention(layout: str, is_causal: bool) -> None:
    query, key, value = draw(2, 5, 4, 3), draw(2, 7, 2, 3), draw(2, 7, 2, 2)
    lists = ((draw(2, 5, 2, 3) + 2) / 4 * 7).int()
    # A list that the causal mask empties, and one with a repeat.
    lists[0, 0] = torch.tensor([[6, 3, 5], [1, 0, 1]])
    expected = attention(query, key, value, -0.4, is_causal, lambda *at: lists[at].tolist())
    inputs = {"query": query, "key": key, "value": value, "sparseIndices": lists}
    inputs = {name: laid_out(layout, tensor) for name, tensor in inputs.items()}
    name = "sparse_flash_attention"
    for function in golden(name), in_small_blocks(name, _BLOCK=18):
        y = function(**inputs, scaleValue=-0.4, inputLayout=layout, is_causal=is_causal)
        assert_matches(y, laid_out(layout, expected))


@every_layout
@pytest.mark.parametrize("value_size", [3, 5])
def test_sparse_flash_attention_hook(layout: str, value_size: int) -> None:
    torch.manual_seed(1)
    drawn = [draw(2, 9, 4, 5), draw(2, 20, 2, 5), draw(2, 20, 2, value_size)]
    drawn = [laid_out(layout, each) for each in (*drawn, torch.zeros(2, 9, 2, 12).int())]
    hook = golden("sparse_flash_attention", "get_input")
    named = dict(zip(["query", "key", "value", "sparseIndices"], drawn, strict=True))
    query, key, value, lists = hook(**named, inputLayout=layout, scaleValue=1.0)
    assert query is drawn[0] and key is drawn[1]
    assert_matches(value, key[..., :value_size])
    assert value.is_contiguous() and value.data_ptr() != key.data_ptr()
    assert (lists.shape, lists.dtype) == (drawn[3].shape, torch.int32)
    assert lists.unique().tolist() == list(range(20))
    assert all(len(set(row)) == 12 and row != sorted(row) for row in lists.view(-1, 12).tolist())


def prolog_inputs() -> dict[str, torch.Tensor]:
    """He is 7, Cq 5, N 2, D 3, Ck 6 and Dr 4."""
    sin, cos = draw(2, 2, 3, 4)
    return {
        "token_x": draw(2, 3, 7),
        "w_dq": draw(7, 5),
        "w_uq_qr": draw(5, 14),
        "w_uk": draw(2, 3, 6),
        "w_dkv_kr": draw(7, 10),
        "rmsnorm_gamma_cq": draw(5),
        "rmsnorm_gamma_ckv": draw(6),
        "rope_sin": sin,
        "rope_cos": cos,
    }


def test_mla_prolog() -> None:
    inputs = prolog_inputs()
    x, w_dq, w_uq_qr, w_uk, w_dkv_kr, gamma_cq, gamma_ckv, sin, cos = inputs.values()
    query, query_rope, c_kv, k_rope = golden("mla_prolog")(
        **inputs, n_heads=2, rmsnorm_epsilon_cq=0.5, rmsnorm_epsilon_ckv=2.0
    )

    def rope(u: torch.Tensor, token: tuple[int, ...]) -> torch.Tensor:
        return u * cos[token] + doubles([-u[2], -u[3], u[0], u[1]]) * sin[token]

    for token in positions((2, 3)):
        down, k = x[token] @ w_dq, x[token] @ w_dkv_kr
        q = (gamma_cq * down / math.sqrt(down @ down / 5 + 0.5)) @ w_uq_qr
        for head in range(2):
            assert_matches(query[token][head], q[7 * head : 7 * head + 3] @ w_uk[head])
            assert_matches(query_rope[token][head], rope(q[7 * head + 3 : 7 * head + 7], token))
        assert_matches(c_kv[token], gamma_ckv * k[:6] / math.sqrt(k[:6] @ k[:6] / 6 + 2))
        assert_matches(k_rope[token], rope(k[6:], token))


def test_mla_prolog_rounds_only_its_results() -> None:
    inputs = {name: each.bfloat16() for name, each in prolog_inputs().items()}
    exact = golden("mla_prolog")(**{name: x.double() for name, x in inputs.items()}, n_heads=2)
    native = in_small_blocks("mla_prolog", _COLUMNS=4)(**inputs, n_heads=2)
    for output, expected in zip(native, exact, strict=True):
        assert_matches(output, expected.bfloat16())


def test_mla_prolog_hook() -> None:
    torch.manual_seed(1)
    inputs, hook = prolog_inputs(), golden("mla_prolog", "get_input")
    *others, sin, cos = hook(**inputs, n_heads=2)
    assert all(after is before for after, before in zip(others, inputs.values(), strict=False))
    torch.testing.assert_close(sin**2 + cos**2, torch.ones_like(sin), rtol=0, atol=1e-6)
    for table in sin, cos:
        assert_matches(table[..., :2], table[..., 2:])
        assert len(table.unique()) == 12
    for fixed in torch.zeros_like(sin), sin.masked_fill(sin > 0, NAN):
        *_, kept_sin, kept_cos = hook(**inputs | {"rope_sin": fixed})
        assert kept_sin is fixed and kept_cos is inputs["rope_cos"]
