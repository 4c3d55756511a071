"""unet.py STEPS: inference of a compiled 3D UNet, with 125 launches to a step."""

import sys
import time

import torch
from torch import Tensor, nn


def unit(inputs: int, outputs: int, stride: int) -> nn.Module:
    convolution = nn.Conv3d(inputs, outputs, 3, stride, 1)
    return nn.Sequential(convolution, nn.InstanceNorm3d(outputs), nn.PReLU())


def up_unit(inputs: int, outputs: int) -> nn.Module:
    convolution = nn.ConvTranspose3d(inputs, outputs, 3, 2, 1, 1)
    return nn.Sequential(
        convolution, nn.InstanceNorm3d(outputs), nn.PReLU(), unit(outputs, outputs, 1)
    )


class Residual(nn.Module):
    def __init__(self, inputs: int, outputs: int, stride: int) -> None:
        super().__init__()
        self.body = nn.Sequential(unit(inputs, outputs, stride), unit(outputs, outputs, 1))
        self.shortcut = nn.Conv3d(inputs, outputs, 3, stride, 1)

    def forward(self, x: Tensor) -> Tensor:
        return self.body(x) + self.shortcut(x)


class UNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        downs = [(1, 16), (16, 32), (32, 64), (64, 128)]
        ups = [(384, 64), (128, 32), (64, 16), (32, 2)]
        self.down = nn.ModuleList(Residual(*widths, 2) for widths in downs)
        self.middle = Residual(128, 256, 1)
        self.up = nn.ModuleList(up_unit(*widths) for widths in ups)

    def forward(self, x: Tensor) -> Tensor:
        skips = []
        for layer in self.down:
            x = layer(x)
            skips.append(x)
        x = self.middle(x)
        for layer in self.up:
            x = layer(torch.cat([x, skips.pop()], 1))
        return x


def main() -> None:
    torch.manual_seed(0)
    net = torch.compile(UNet().cuda().half().eval())
    volume = torch.randn(1, 1, 96, 96, 96, device="cuda").half()

    def run(steps: int) -> None:
        for _ in range(steps):
            with torch.no_grad(), torch.cuda.nvtx.range("inference"):
                net(volume)
        torch.cuda.synchronize()

    run(5)
    start = time.perf_counter()
    torch.cuda.profiler.start()
    run(int(sys.argv[1]))
    torch.cuda.profiler.stop()
    print(f"{sys.argv[1]} steps in {time.perf_counter() - start:.3f} s")


if __name__ == "__main__":
    main()
