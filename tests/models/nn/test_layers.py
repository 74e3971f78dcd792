import pytest
import torch

from srl_neural.models.nn.layers import LayerSettings, build_layers


@pytest.mark.parametrize("kind", ["bilstm", "transformer"])
def test_padding_never_reaches_a_real_unit(kind):
    torch.manual_seed(0)
    layers = build_layers(6, LayerSettings(type=kind, size=16)).eval()
    x, lengths = torch.randn(3, 7, 6), torch.tensor([7, 1, 4])
    together = layers(x, lengths)
    for row, length in enumerate(lengths):
        alone = layers(x[row : row + 1, :length], length[None])
        torch.testing.assert_close(together[row, :length], alone[0], atol=1e-5, rtol=0)
