"""training.py FAULT STEPS: a GPT training step. FAULT is healthy, item_sync, empty_cache or
pageable_copy."""

import sys
import time
from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH, VOCABULARY, BATCH, LENGTH = 1024, 16384, 64, 1024


class Block(nn.Module):
    def __init__(self, fault: str) -> None:
        super().__init__()
        self.fault = fault
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(2))
        self.qkv, self.out = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.mlp = nn.Sequential(
            nn.Linear(WIDTH, 4 * WIDTH), nn.GELU(), nn.Linear(4 * WIDTH, WIDTH)
        )

    def forward(self, x: Tensor) -> Tensor:
        heads = self.qkv(self.norms[0](x)).view(BATCH, LENGTH, 3, 16, -1).permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(*heads)
        x = x + self.out(attended.transpose(1, 2).reshape(x.shape))
        if self.fault == "item_sync":
            self.statistics = [row.norm().item() for row in x.detach()[:, 0]]
        return x + self.mlp(self.norms[1](x))


class Tokens(torch.utils.data.Dataset):
    def __len__(self) -> int:
        return 1 << 20

    def __getitem__(self, index: int) -> Tensor:
        time.sleep(0.002)  # Stands for reading and tokenising.
        return torch.randint(8192, (LENGTH,))


def make_step(fault: str) -> Callable[[], None]:
    torch.manual_seed(0)
    net = nn.Sequential(
        nn.Embedding(VOCABULARY, WIDTH),
        *[Block(fault) for _ in range(4)],
        nn.LayerNorm(WIDTH),
        nn.Linear(WIDTH, VOCABULARY, bias=False),
    ).to("cuda", torch.bfloat16)
    optimizer = torch.optim.AdamW(net.parameters(), 1e-4, fused=True)
    batches = iter(torch.utils.data.DataLoader(Tokens(), BATCH, num_workers=6, pin_memory=True))
    features = torch.zeros(BATCH * LENGTH, WIDTH, pin_memory=fault != "pageable_copy")
    side = torch.cuda.Stream()

    def step() -> None:
        x = next(batches).cuda(non_blocking=True)
        if fault == "pageable_copy":
            features.cuda()
        else:
            with torch.cuda.stream(side):
                features.cuda(non_blocking=True)
        functional.cross_entropy(net(x).flatten(0, 1), x.flatten()).backward()
        optimizer.step()
        optimizer.zero_grad()
        if fault == "empty_cache":
            torch.cuda.empty_cache()

    return step


def main() -> None:
    step, steps = make_step(sys.argv[1]), int(sys.argv[2])
    for _ in range(8):
        step()
    torch.cuda.synchronize()
    torch.cuda.profiler.start()
    start = time.perf_counter()
    for _ in range(steps):
        with torch.cuda.nvtx.range("step"):
            step()
    torch.cuda.synchronize()
    print(f"{steps} steps in {time.perf_counter() - start:.3f} s", flush=True)
    torch.cuda.profiler.stop()


if __name__ == "__main__":
    main()
