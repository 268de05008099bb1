"""Recurrent layers: each golden against a plain statement of its meaning."""

import itertools
from typing import Any

import pytest
import torch
from goldens import assert_matches, draw, golden


def recurrent_case(layer: torch.nn.RNNBase) -> dict[str, Any]:
    """The arguments that describe a layer of PyTorch's, which orders its gates as ours do."""
    lists: dict[str, list[torch.Tensor]] = {}
    for name, parameter in layer.named_parameters():
        lists.setdefault(name.split("_l")[0], []).append(parameter.detach())
    return lists | {
        "inputSize": layer.input_size,
        "hiddenSize": layer.hidden_size,
        "numLayers": layer.num_layers,
        "batchFirst": layer.batch_first,
        "bidirectional": layer.bidirectional,
        "dropout": 0.5,
    }


@pytest.mark.parametrize(("name", "projection"), [("gru", 0), ("lstm", 0), ("lstm", 2)])
@pytest.mark.parametrize(
    ("both_ways", "batch_first", "biased"), list(itertools.product([False, True], repeat=3))
)
def test_gru_and_lstm(
    name: str, projection: int, both_ways: bool, batch_first: bool, biased: bool
) -> None:
    torch.manual_seed(1)
    options = {"batch_first": batch_first, "bidirectional": both_ways, "dtype": torch.float64}
    if name == "gru":
        layer: Any = torch.nn.GRU(3, 4, 2, **options)
    else:
        layer = torch.nn.LSTM(3, 4, 2, proj_size=projection, **options)
    arguments = recurrent_case(layer) | ({"projSize": projection} if projection else {})
    x = draw(2, 5, 3) if batch_first else draw(5, 2, 3)
    runs = 4 if both_ways else 2
    states = {"h0": draw(runs, 2, projection or 4), "c0": -draw(runs, 2, 4)}
    if name == "gru":
        del states["c0"]
    given, defaulted = (golden(name)(x=x, bias=biased, **arguments, **s) for s in (states, {}))

    if not biased:
        for bias in arguments["bias_ih"] + arguments["bias_hh"]:
            bias.zero_()
    initial = states["h0"] if name == "gru" else tuple(states.values())
    for outputs, (y, last) in (given, layer(x, initial)), (defaulted, layer(x)):
        for output, expected in zip(
            outputs, (y, last) if name == "gru" else (y, *last), strict=True
        ):
            assert_matches(output, expected)
            assert output.is_contiguous()


@pytest.mark.parametrize(("name", "held_in"), [("gru", torch.bfloat16), ("lstm", torch.float64)])
def test_where_gru_and_lstm_round(name: str, held_in: torch.dtype) -> None:
    torch.manual_seed(1)
    layer = getattr(torch.nn, name.upper())(3, 4, 2, dtype=torch.bfloat16)
    x = draw(6, 2, 3).bfloat16()
    y, *_ = golden(name)(x=x, **recurrent_case(layer))
    assert_matches(y, layer.to(held_in)(x.to(held_in))[0].bfloat16())
