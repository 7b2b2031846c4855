"""16-bit arithmetic is quicker where the processor has it, and far slower where it does not."""

import torch


def autocast() -> torch.autocast:
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())
