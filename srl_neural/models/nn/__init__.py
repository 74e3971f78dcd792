"""What the networks share: layers, the CRF, batching, devices and weights."""
