"""real.py NAME: a program as people run it. Warms up, runs between cuProfilerStart and Stop, and
prints a checksum and the time."""

import ctypes
import sys
import time
from collections.abc import Callable
from typing import Any

Work = Callable[[], float]


def llama() -> tuple[Any, Any]:
    import torch
    import transformers

    torch.manual_seed(0)
    config = transformers.LlamaConfig(
        hidden_size=2048,
        intermediate_size=8192,
        num_hidden_layers=4,
        num_attention_heads=32,
        num_key_value_heads=8,
        vocab_size=32000,
    )
    with torch.device("cuda"):
        net = transformers.LlamaForCausalLM(config).bfloat16().eval()
        return net, torch.randint(32000, (4, 128))


def decode() -> Work:
    """Attention changes with every token."""
    net, prompt = llama()
    options = {"max_new_tokens": 24, "min_new_tokens": 24, "do_sample": False, "pad_token_id": 0}
    return lambda: net.generate(prompt, **options).sum().item()


def graph() -> Work:
    """Nearly every kernel runs inside a CUDA graph, as in vLLM."""
    import torch

    net, prompt = llama()
    torch.set_grad_enabled(False)
    layers = torch.nn.Sequential(*[layer.mlp for layer in net.model.layers])
    hidden = net.model.embed_tokens(prompt) * 50
    layers(hidden)
    captured = torch.cuda.CUDAGraph()
    with torch.cuda.graph(captured):
        result = layers(hidden)

    def work() -> float:
        for _ in range(30):
            captured.replay()
        return result.float().abs().sum().item()

    return work


def full() -> Work:
    """More than half of the GPU's memory is in use."""
    import torch

    torch.manual_seed(0)
    size = torch.cuda.mem_get_info()[1] // 2 + (16 << 30)
    ballast = torch.ones(size, dtype=torch.uint8, device="cuda")
    x = torch.randn(4096, 4096, device="cuda").bfloat16()
    return lambda kept=ballast: torch.nn.functional.gelu(x @ x).float().mean().item()


def xla() -> Work:
    import jax
    import jax.numpy as jnp

    weights = [
        jax.random.normal(jax.random.key(seed), (2048, 2048), jnp.bfloat16) / 45
        for seed in range(4)
    ]

    def loss(matrices: list[Any]) -> Any:
        x = matrices[0]
        for matrix in matrices:
            x = jax.nn.softmax(jax.nn.gelu(x @ matrix)) * 2048
        return x.astype(jnp.float32).var()

    step = jax.jit(jax.value_and_grad(loss))
    return lambda: [float(step(weights)[0]) for _ in range(5)][-1]


def arrays() -> Work:
    import cupy

    cupy.random.seed(0)
    x = cupy.random.rand(2048, 2048, dtype=cupy.float32)
    return lambda: float(cupy.sort(cupy.abs(cupy.fft.fft2(x)).ravel())[-100:].sum())


def nccl() -> Work:
    import torch
    import torch.distributed as dist

    torch.manual_seed(0)
    device = torch.device("cuda:0")
    dist.init_process_group("nccl", store=dist.HashStore(), rank=0, world_size=1, device_id=device)
    net = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(4096, 4096).cuda())
    x = torch.randn(512, 4096, device="cuda")

    def work() -> float:
        loss = net(x).square().mean()
        loss.backward()
        mean = loss.detach()
        dist.all_reduce(mean, dist.ReduceOp.AVG)
        return mean.item()

    return work


def main() -> None:
    programs = {make.__name__: make for make in (decode, graph, full, xla, arrays, nccl)}
    work = programs[sys.argv[1]]()
    work()
    driver = ctypes.CDLL("libcuda.so.1")
    start = time.perf_counter()
    driver.cuProfilerStart()
    checksum = work()
    driver.cuProfilerStop()
    print(f"checksum {checksum} in {time.perf_counter() - start:.3f} s")


if __name__ == "__main__":
    main()
