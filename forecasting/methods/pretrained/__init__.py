"""The network that is pretrained on simulated hotels, and what it reads of a hotel's own booking curves.

`forecasts` is the way in. Only it and `network` load torch.
"""
