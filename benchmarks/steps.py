"""Time one training step of STA-LSTM against its frame-by-frame loop, and of AMV-LSTM against nn.LSTM."""

import statistics
import time
from collections.abc import Callable

import torch
from torch import Tensor, nn

from ran_dist.config import Trial
from ran_dist.models import MODELS
from ran_dist.training.hardware import Hardware
from tests.models import reference_lstms

HARDWARE = Hardware.detect()
DEVICE = HARDWARE.device
CLASS_COUNT = 60
ROUND_COUNT = 15
# Batch size, frame count, joint count, and features per joint.
INPUT_SHAPES = {
    "SBU, the paper's input": (8, 25, 30, 3),
    "SBU, our defaults": (32, 20, 30, 12),
    "NTU, the paper's input": (256, 100, 50, 3),
    "NTU, our defaults": (128, 20, 50, 12),
}


def create_timed_step(
    model: nn.Module, forward: Callable[[], tuple[Tensor, Tensor | None]], *, bf16: bool = False
) -> Callable[[], float]:
    """Return a function that runs one training step of `model` and returns its seconds.

    `forward` returns the logits and the per-sample penalty, if there is one.
    """
    optimizer = torch.optim.AdamW(model.parameters(), 1e-4, fused=True)

    def run_step() -> float:
        start_time = time.perf_counter()
        with torch.autocast(DEVICE, torch.bfloat16, enabled=bf16):
            logits, penalty = forward()
        loss = nn.functional.cross_entropy(logits.float(), torch.arange(len(logits), device=DEVICE) % CLASS_COUNT)
        total_loss = loss if penalty is None else loss + penalty.mean()
        total_loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        loss.item()  # Synchronize with the device.
        return time.perf_counter() - start_time

    return run_step


def time_steps_ms(batch_size: int, frame_count: int, joint_count: int, feature_count: int) -> dict[str, float]:
    """Return each implementation's median milliseconds per step. They alternate, so background load affects all."""
    inputs = torch.randn(batch_size, frame_count, joint_count, feature_count, device=DEVICE)
    mask = torch.ones(batch_size, frame_count, joint_count, dtype=torch.bool, device=DEVICE)
    sta_lstm = MODELS["sta-lstm"].build(Trial(), joint_count, feature_count, CLASS_COUNT).to(DEVICE)
    amv_lstm = MODELS["amv-lstm"].build(Trial(), joint_count, feature_count, CLASS_COUNT).to(DEVICE)
    lstm = nn.LSTM(joint_count * feature_count, 200, batch_first=True)
    classifier = nn.Linear(200, CLASS_COUNT)
    plain_lstm = nn.ModuleList([lstm, classifier]).to(DEVICE)

    def forward_model(model: nn.Module) -> tuple[Tensor, Tensor | None]:
        output = model(inputs, mask)
        return output.logits, output.penalty

    def forward_loop() -> tuple[Tensor, Tensor]:
        logits, _, _, penalty = reference_lstms.run_sta_lstm(sta_lstm, inputs)
        return logits, penalty

    def forward_plain_lstm() -> tuple[Tensor, None]:
        hidden_states, _ = lstm(inputs.flatten(2))
        return classifier(hidden_states.mean(1)), None

    trains_in_bf16 = HARDWARE.bf16 and DEVICE == "cpu"
    steps = {
        "sta": create_timed_step(sta_lstm, lambda: forward_model(sta_lstm)),
        "sta, as trained": create_timed_step(sta_lstm, lambda: forward_model(sta_lstm), bf16=trains_in_bf16),
        "loop": create_timed_step(sta_lstm, forward_loop),
        "amv": create_timed_step(amv_lstm, lambda: forward_model(amv_lstm)),
        "lstm": create_timed_step(plain_lstm, forward_plain_lstm),
    }
    durations_by_name: dict[str, list[float]] = {name: [] for name in steps}
    for _ in range(ROUND_COUNT + 1):
        for name, run_step in steps.items():
            durations_by_name[name].append(run_step())
    # The first round is a warm-up.
    return {name: 1000 * statistics.median(durations[1:]) for name, durations in durations_by_name.items()}


def main() -> None:
    """Print the step times and their ratios for each of `INPUT_SHAPES`."""
    print(f"All in float32, except STA-LSTM as it is trained here: {HARDWARE}")
    for title, shape in INPUT_SHAPES.items():
        step_ms = time_steps_ms(*shape)
        print(
            f"{title} {shape}: STA-LSTM {step_ms['sta']:.1f} ms, its loop {step_ms['loop']:.1f} ms, "
            f"ratio {step_ms['loop'] / step_ms['sta']:.2f}; as trained {step_ms['sta, as trained']:.1f} ms, "
            f"ratio {step_ms['loop'] / step_ms['sta, as trained']:.2f}; "
            f"AMV-LSTM {step_ms['amv']:.1f} ms, nn.LSTM {step_ms['lstm']:.1f} ms"
        )


if __name__ == "__main__":
    main()
