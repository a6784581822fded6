"""RAN computed as its paper describes it: the oracle for the matrix form, and the benchmarks' baseline."""

from typing import NamedTuple

import torch
from torch.nn import functional as F

from ran_dist.models.ran import ATTENTION_UNITS


class ReferenceOutput(NamedTuple):
    logits: torch.Tensor
    attention: torch.Tensor | None


def list_region_boxes(region_count):
    """Return the left, top, right and bottom of each region in the 48x48 map, with the whole image last."""
    grid_size, min_span = {8: (2, 1), 35: (3, 1), 50: (4, 3)}[region_count]
    boxes = []
    for top in range(grid_size):
        for bottom in range(top + 1, grid_size + 1):
            for left in range(grid_size):
                for right in range(left + 1, grid_size + 1):
                    width = right - left
                    height = bottom - top
                    if (width >= min_span or height >= min_span) and (width, height) != (grid_size, grid_size):
                        boxes.append([48 // grid_size * edge for edge in (left, top, right, bottom)])
    return [*boxes, [0, 0, 48, 48]]


def compute_region_vectors(head, feature_map):
    """Return the mean of each region of the upsampled `feature_map`, after the squeeze-and-excitation of `head`."""
    upsampled = F.interpolate(feature_map, size=48, mode="bilinear")
    vectors = []
    excited_count = 0
    for index, (left, top, right, bottom) in enumerate(list_region_boxes(head.region_count)):
        region = upsampled[:, :, top:bottom, left:right]
        is_whole_image = index == head.region_count
        if {"all": True, "regions": not is_whole_image, "image": is_whole_image, "none": False}[head.se_scope]:
            se = head.se
            copy_index = excited_count if len(se.squeeze) > 1 else 0
            hidden = torch.relu(region.mean((2, 3)) @ se.squeeze[copy_index] + se.squeeze_bias[copy_index])
            gate = torch.sigmoid(hidden @ se.excite[copy_index] + se.excite_bias[copy_index])
            region = region + region * gate[:, :, None, None]
            excited_count += 1
        vectors.append(region.mean((2, 3)))
    return torch.stack(vectors, 1)


def run_reference_ran(head, feature_map, image_vector):
    """Return the logits and the normalised attention per region, computed with the weights of `head`."""
    f = compute_region_vectors(head, feature_map)
    pooled = f.mean(1)
    region_weights = None
    attention = head.attention
    if attention is not None:
        w_h, w_h2, w_c = attention.project.weight.split(ATTENTION_UNITS)
        g = torch.tanh((f @ w_h.T)[:, :, None] + (f @ w_h2.T)[:, None] + attention.bias) @ attention.score
        alpha = g.exp() / g.exp().sum(2 if attention.softmax == "rows" else (1, 2), keepdim=True)
        indices = range(f.shape[1])
        other_indices = [[s for s in indices if s != r] for r in indices]
        attended = torch.stack([(alpha[:, r, s, None] * f[:, s]).sum(1) for r, s in enumerate(other_indices)], 1)
        a = (attended @ w_c.T).softmax(1)
        pooled = (a * attended).sum(1)
        region_weights = torch.stack([(a[:, r, 0] * alpha[:, r, s]).sum(1) for s, r in enumerate(other_indices)], 1)
        region_weights = region_weights / region_weights.sum(1, keepdim=True)
    vectors = [head.norm(pooled)]
    if head.image_vector:
        vectors.append(head.image_norm(image_vector))
    return ReferenceOutput(head.classifier(torch.cat(vectors, 1)), region_weights)
