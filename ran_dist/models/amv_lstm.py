"""AMV-LSTM: a separator splits each input into a dynamic and a static part, and each part has its own memory.

The separator reads the last output, so the steps run sequentially. Terms that depend only on the input are precomputed.
Dimensions: B batch, T steps, K parts, D inputs, H hidden units, P memories (dynamic, static).
"""

import torch
from torch import Tensor, nn

from ran_dist.config import Trial
from ran_dist.models.network import Output
from ran_dist.models.sequence import SequenceModel, average_steps, normalize_attention


class AMVLSTM(SequenceModel):
    """AMV-LSTM, or the EleAtt baseline if there is no static memory and the static part is discarded."""

    def __init__(self, trial: Trial, part_count: int, width: int, class_count: int, *, use_static_memory: bool) -> None:
        super().__init__()
        input_size = part_count * width
        hidden_size = trial.hidden
        memory_count = 2 if use_static_memory else 1
        # The separator and the output gate; then the input gate, forget gate and candidate of each memory.
        self.split_sizes = [input_size, hidden_size, memory_count * 3 * hidden_size]
        self.of_input = nn.Linear(input_size, input_size + hidden_size)
        self.of_state = nn.Linear(memory_count * hidden_size, sum(self.split_sizes), bias=False)
        part_weights = torch.empty(memory_count, input_size, 3 * hidden_size).uniform_(-1, 1)
        self.of_parts = nn.Parameter(part_weights * hidden_size**-0.5)
        gate_biases = torch.tensor([0.0, 1.0, 0.0]).repeat_interleave(hidden_size)
        self.bias = nn.Parameter(gate_biases.repeat(memory_count, 1, 1))
        self.dropout = nn.Dropout(trial.dropout)
        self.classifier = nn.Linear(memory_count * hidden_size, class_count)

    def forward(self, x_BTKF: Tensor, present_BTK: Tensor) -> Output:
        """Classify the mean state over the steps. The attention is each part's mean dynamic fraction."""
        x_TBD = x_BTKF.flatten(2).transpose(0, 1).contiguous()
        memory_count = len(self.of_parts)
        separators_TBD, outputs_TBH = self.of_input(x_TBD).split(self.split_sizes[:2], -1)
        cells_PBH = x_TBD.new_zeros(memory_count, x_BTKF.shape[0], self.split_sizes[1])
        state = cells_PBH.transpose(0, 1).flatten(1)
        states = []
        dynamic_fractions = []
        for x_BD, separator_BD, output_BH in zip(x_TBD, separators_TBD, outputs_TBH, strict=True):
            to_separator, to_output, to_memories = self.of_state(state).split(self.split_sizes, -1)
            dynamic_fraction_BD = (separator_BD + to_separator).sigmoid()
            dynamic_BD = dynamic_fraction_BD * x_BD
            parts_PBD = torch.stack([dynamic_BD, x_BD - dynamic_BD]) if memory_count == 2 else dynamic_BD[None]
            recurrent = to_memories.unflatten(1, (memory_count, -1)).transpose(0, 1) + self.bias
            input_gate, forget_gate, candidate = torch.baddbmm(recurrent, parts_PBD, self.of_parts).chunk(3, -1)
            cells_PBH = forget_gate.sigmoid() * cells_PBH + input_gate.sigmoid() * candidate.tanh()
            state = ((output_BH + to_output).sigmoid() * cells_PBH.tanh()).transpose(0, 1).flatten(1)
            states.append(state)
            dynamic_fractions.append(dynamic_fraction_BD.detach())
        present_BT = present_BTK.any(2)
        mean_input = average_steps(x_BTKF.flatten(2), present_BT)
        mean_state = average_steps(torch.stack(states, 1), present_BT)
        attention_BTK = normalize_attention(torch.stack(dynamic_fractions, 1).view_as(x_BTKF).mean(-1) * present_BTK)
        return Output(self.classifier(self.dropout(mean_state)), attention_BTK, before=mean_input, after=mean_state)
