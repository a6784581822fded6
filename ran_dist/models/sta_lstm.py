"""STA-LSTM and its ablations: a joint gate and a frame gate around three LSTM layers.

Both gates read only the input, so every LSTM runs over the whole sequence in one call.
Dimensions: B batch, T steps, K joints, F features of a joint, D = K * F, H hidden units, C classes.
"""

from enum import Enum, auto
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ran_dist.config import Trial
from ran_dist.models.network import Output
from ran_dist.models.sequence import LockedDropout, SequenceModel, average_steps, normalize_attention

# A frame is salient if its weight exceeds the initial 1. This scale maps a weight near 0 to a probability near 0.
SALIENCY_SCALE = 4


class GateMode(Enum):
    """Whether a gate is skipped, applied without a gradient, or trained."""

    DISABLED = auto()
    FROZEN = auto()
    TRAINED = auto()


class TrainingPhase(NamedTuple):
    """The modules that are active in one phase of the joint training schedule."""

    joint_gate: GateMode
    frame_gate: GateMode
    uses_deeper_layers: bool = True


FULL_MODEL_PHASE = TrainingPhase(GateMode.TRAINED, GateMode.TRAINED)
JOINT_TRAINING_PHASES = (
    TrainingPhase(GateMode.DISABLED, GateMode.TRAINED, uses_deeper_layers=False),
    TrainingPhase(GateMode.DISABLED, GateMode.FROZEN),
    TrainingPhase(GateMode.DISABLED, GateMode.TRAINED),
    TrainingPhase(GateMode.TRAINED, GateMode.DISABLED, uses_deeper_layers=False),
    TrainingPhase(GateMode.FROZEN, GateMode.DISABLED),
    TrainingPhase(GateMode.TRAINED, GateMode.DISABLED),
    TrainingPhase(GateMode.FROZEN, GateMode.FROZEN),
    FULL_MODEL_PHASE,
)


class Gate(nn.Module):
    """Computes W x_t + V h_{t-1} + b, where h is the state of the gate's own LSTM."""

    def __init__(self, input_size: int, hidden_size: int, output_size: int) -> None:
        super().__init__()
        # Adam updates all weights by a similar amount, so with hundreds of inputs one step could close a gate for good.
        self.gain = input_size**-0.5
        self.lstm = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.of_input = nn.Linear(input_size, output_size, bias=False)
        self.of_state = nn.Linear(hidden_size, output_size)

    def forward(self, x_BTD: Tensor) -> Tensor:
        """Return the gate's pre-activation for each step of `x_BTD`."""
        previous_states_BTH = nn.functional.pad(self.lstm(x_BTD)[0][:, :-1], (0, 0, 1, 0))
        preactivation: Tensor = self.of_input(x_BTD) * self.gain + self.of_state(previous_states_BTH)
        return preactivation


class STALSTM(SequenceModel):
    """STA-LSTM, or an ablation that lacks one or both of its gates."""

    def __init__(
        self, trial: Trial, part_count: int, width: int, class_count: int, *, use_joint_gate: bool, use_frame_gate: bool
    ) -> None:
        super().__init__()
        self.trial = trial
        self.phase = FULL_MODEL_PHASE
        hidden_size = trial.hidden
        input_size = part_count * width
        self.joint_gate = None
        self.frame_gate = None
        if use_joint_gate:
            self.joint_gate = nn.Sequential(
                Gate(input_size, hidden_size, hidden_size), nn.Tanh(), nn.Linear(hidden_size, part_count)
            )
        if (
            use_frame_gate
        ):  # It is initially open for every frame: an inactive ReLU gets no gradient that could open it.
            self.frame_gate = Gate(input_size, hidden_size, 1)
            nn.init.zeros_(self.frame_gate.of_input.weight)
            nn.init.ones_(self.frame_gate.of_state.bias)
        self.first = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.deeper = nn.ModuleList(nn.LSTM(hidden_size, hidden_size, batch_first=True) for _ in range(2))
        self.dropout = LockedDropout(trial.dropout)
        self.classifier = nn.Linear(hidden_size, class_count)
        # The logits if the frame gate is closed for all frames, as it is between a detector's actions.
        self.prior = nn.Parameter(torch.zeros(class_count))

    def set_progress(self, progress: float) -> None:
        """Select the joint training phase for `progress`, if the trial uses that schedule and both gates exist."""
        if self.trial.joint_training and self.joint_gate is not None and self.frame_gate is not None:
            self.phase = JOINT_TRAINING_PHASES[int(progress * len(JOINT_TRAINING_PHASES))]

    def forward(self, x_BTKF: Tensor, present_BTK: Tensor) -> Output:
        """Classify `x_BTKF`. The attention is the joint weight alpha times the frame weight beta."""
        trial = self.trial
        phase = self.phase if self.training else FULL_MODEL_PHASE
        x_BTD = x_BTKF.flatten(2)
        present_BT = present_BTK.any(2)
        joint_count_BT1 = present_BTK.sum(2, keepdim=True)
        alpha_BTK = present_BTK / joint_count_BT1.clamp(min=1)
        beta_BT1 = present_BT[..., None].float()
        saliency_BT = None
        penalty_B = x_BTD.new_zeros(x_BTD.shape[0])

        if self.joint_gate is not None and phase.joint_gate is not GateMode.DISABLED:
            scores_BTK = _run_gate(self.joint_gate, x_BTD, phase.joint_gate)
            alpha_BTK = scores_BTK.masked_fill(~present_BTK, -1e9).softmax(2) * present_BTK
            # The softmax alone would divide the input by the joint count.
            x_BTKF = x_BTKF * (alpha_BTK * joint_count_BT1)[..., None]
            if self.training and trial.noise:  # Only the joints that the gate amplifies exceed the noise.
                x_BTKF = torch.addcmul(x_BTKF, _sample_noise(x_BTKF), present_BTK[..., None], value=trial.noise)
            joint_penalty_BK = (1 - average_steps(alpha_BTK, present_BT)).square() * present_BTK.any(1)
            penalty_B = penalty_B + trial.joint_penalty * joint_penalty_BK.sum(1)
        if self.frame_gate is not None and phase.frame_gate is not GateMode.DISABLED:
            gate_BT = _run_gate(self.frame_gate, x_BTD, phase.frame_gate)[..., 0]
            beta_BT1 = (gate_BT.relu() * present_BT)[..., None]
            saliency_BT = SALIENCY_SCALE * (gate_BT - 1)
            penalty_B = penalty_B + trial.frame_penalty * average_steps(beta_BT1, present_BT)[:, 0]

        states_BTH = self._run_lstms(x_BTKF.flatten(2), phase)
        logits_BC = average_steps(beta_BT1 * self.classifier(self.dropout(states_BTH)), present_BT) + self.prior
        if self.training and trial.weight_penalty:
            l1_norm = sum(matrix.abs().sum() for matrix in self._get_trained_matrices(phase))
            penalty_B = penalty_B + trial.weight_penalty * l1_norm
        has_gate = self.joint_gate is not None or self.frame_gate is not None
        # If the frame gate is closed for all frames, the clamp leaves the joint gate's weights as the attention.
        attention_BTK = normalize_attention(alpha_BTK * beta_BT1.clamp(min=1e-9)) if has_gate else None
        output = Output(logits_BC, attention_BTK, penalty_B, saliency_BT)
        if self.training:
            return output
        mean_input_BD = average_steps(x_BTD, present_BT)
        mean_state_BH = average_steps(beta_BT1 * states_BTH, present_BT)
        return output._replace(before=mean_input_BD if has_gate else None, after=mean_state_BH)

    def _run_lstms(self, x_BTD: Tensor, phase: TrainingPhase) -> Tensor:
        states_BTH: Tensor = self.first(x_BTD)[0]
        if phase.uses_deeper_layers:
            for layer in self.deeper:
                states_BTH = layer(self.dropout(states_BTH))[0] + (states_BTH if self.trial.skips else 0)
        return states_BTH

    def _get_trained_matrices(self, phase: TrainingPhase) -> list[nn.Parameter]:
        modules: list[nn.Module] = [self.first, self.classifier]
        if phase.uses_deeper_layers:
            modules.append(self.deeper)
        if self.joint_gate is not None and phase.joint_gate is GateMode.TRAINED:
            modules.append(self.joint_gate)
        if self.frame_gate is not None and phase.frame_gate is GateMode.TRAINED:
            modules.append(self.frame_gate)
        return [parameter for module in modules for parameter in module.parameters() if parameter.ndim > 1]


def _sample_noise(batch: Tensor) -> Tensor:
    """Return Gaussian noise shaped like `batch`, as overlapping windows of one draw: sampling is slow on a CPU."""
    sample_size = batch[0].numel()
    noise = torch.randn(sample_size + len(batch) - 1, device=batch.device, dtype=batch.dtype)
    return noise.unfold(0, sample_size, 1).view_as(batch)


def _run_gate(gate: nn.Module, x_BTD: Tensor, mode: GateMode) -> Tensor:
    """Return the output of `gate`, which has no gradient if `mode` is frozen."""
    with torch.set_grad_enabled(mode is GateMode.TRAINED and torch.is_grad_enabled()):
        output: Tensor = gate(x_BTD)
    return output
