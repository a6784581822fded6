"""STA-LSTM and AMV-LSTM computed one frame at a time from their equations, with the real models' weights."""

from typing import NamedTuple

import torch


class STALSTMOutput(NamedTuple):
    logits: torch.Tensor
    alpha: torch.Tensor
    beta: torch.Tensor
    penalty: torch.Tensor


class AMVLSTMOutput(NamedTuple):
    logits: torch.Tensor
    separators: torch.Tensor


def step_lstm(lstm, x, state):
    h, c = state
    gates = x @ lstm.weight_ih_l0.T + lstm.bias_ih_l0 + h @ lstm.weight_hh_l0.T + lstm.bias_hh_l0
    i, f, g, o = gates.chunk(4, -1)
    c = f.sigmoid() * c + i.sigmoid() * g.tanh()
    return o.sigmoid() * c.tanh(), c


def run_sta_lstm(model, x):
    """Return the logits, each frame's alpha and beta, and each sample's regularisers. `x` has no missing joints."""
    batch_size, step_count, joint_count, _ = x.shape
    trial = model.trial
    zero_state = (x.new_zeros(batch_size, trial.hidden),) * 2
    joint_gate_state = zero_state
    frame_gate_state = zero_state
    layer_states = [zero_state] * 3
    dropout_masks = [model.dropout(x.new_ones(batch_size, 1, trial.hidden))[:, 0] for _ in range(3)]
    logit_sum = 0
    alphas = []
    betas = []

    def compute_gate(module, flat_frame, state):
        from_input = flat_frame @ module.of_input.weight.T * module.gain
        return from_input + state[0] @ module.of_state.weight.T + module.of_state.bias

    for frame in x.unbind(1):
        flat_frame = frame.flatten(1)
        alpha = x.new_full((batch_size, joint_count), 1 / joint_count)
        beta = x.new_ones(batch_size, 1)
        if model.joint_gate is not None:
            gate, _, projection = model.joint_gate
            activation = compute_gate(gate, flat_frame, joint_gate_state).tanh()
            alpha = (activation @ projection.weight.T + projection.bias).softmax(1)
            joint_gate_state = step_lstm(gate.lstm, flat_frame, joint_gate_state)
        if model.frame_gate is not None:
            beta = compute_gate(model.frame_gate, flat_frame, frame_gate_state).relu()
            frame_gate_state = step_lstm(model.frame_gate.lstm, flat_frame, frame_gate_state)
        gated = (frame * joint_count * alpha[..., None]).flatten(1)
        if model.joint_gate is not None and model.training and trial.noise:
            gated = gated + trial.noise * torch.randn_like(gated[0])
        layer_states[0] = step_lstm(model.first, gated, layer_states[0])
        h = layer_states[0][0]
        for layer_index in (1, 2):
            layer_input = h * dropout_masks[layer_index]
            layer_states[layer_index] = step_lstm(model.deeper[layer_index - 1], layer_input, layer_states[layer_index])
            h = layer_states[layer_index][0] + h if trial.skips else layer_states[layer_index][0]
        logit_sum = logit_sum + beta * model.classifier(h * dropout_masks[0])
        alphas.append(alpha)
        betas.append(beta)

    alpha = torch.stack(alphas, 1)
    beta = torch.stack(betas, 1)
    penalty = trial.weight_penalty * sum(weight.abs().sum() for weight in model.parameters() if weight.ndim > 1)
    has_joint_gate = model.joint_gate is not None
    has_frame_gate = model.frame_gate is not None
    penalty = penalty + has_joint_gate * trial.joint_penalty * (1 - alpha.mean(1)).square().sum(1)
    penalty = penalty + has_frame_gate * trial.frame_penalty * beta.abs().sum((1, 2)) / step_count
    return STALSTMOutput(logit_sum / step_count + model.prior, alpha, beta, penalty)


def run_amv_lstm(model, x):
    """Return the logits, and each frame's separator."""
    input_size, hidden_size, _ = model.split_sizes
    memory_count = len(model.of_parts)
    w_xa, w_xo = model.of_input.weight.split([input_size, hidden_size])
    b_a, b_o = model.of_input.bias.split([input_size, hidden_size])
    w_ha, w_ho, *w_h = model.of_state.weight.split([input_size, hidden_size, *[3 * hidden_size] * memory_count])
    h = x.new_zeros(len(x), memory_count * hidden_size)
    cells = [x.new_zeros(len(x), hidden_size)] * memory_count
    outputs = []
    separators = []
    for frame in x.flatten(2).unbind(1):
        a = (frame @ w_xa.T + h @ w_ha.T + b_a).sigmoid()
        o = (frame @ w_xo.T + h @ w_ho.T + b_o).sigmoid()
        for memory_index, part in enumerate([a * frame, (1 - a) * frame][:memory_count]):
            i, f, g = (part @ model.of_parts[memory_index] + h @ w_h[memory_index].T + model.bias[memory_index]).chunk(
                3, -1
            )
            cells[memory_index] = f.sigmoid() * cells[memory_index] + i.sigmoid() * g.tanh()
        h = torch.cat([o * c.tanh() for c in cells], 1)
        outputs.append(h)
        separators.append(a)
    logits = model.classifier(model.dropout(torch.stack(outputs).mean(0)))
    return AMVLSTMOutput(logits, torch.stack(separators, 1))
