from hypothesis import assume, given
from hypothesis import strategies as st

from ran_dist.search.budget import filter_candidates, select_backbones

COSTS = {"big@224": 900, "big@112": 300, "big@64": 10, "small": 100, "tiny": 20}


def is_always_available(name):
    return True


def test_the_best_backbone_that_fits_is_selected_with_cheap_other_networks():
    assert select_backbones(COSTS, 600, is_always_available, user_specified=False, startup_seconds=8) == (
        ["big@112", "tiny"],
        1,
    )
    assert select_backbones(COSTS, 3000, is_always_available, user_specified=False, startup_seconds=8) == (
        ["big@224", "small", "tiny"],
        1,
    )


def test_all_user_specified_backbones_that_fit_are_selected():
    assert select_backbones(COSTS, 600, is_always_available, user_specified=True, startup_seconds=8) == (
        ["big@112", "big@64", "small", "tiny"],
        1,
    )


def test_weights_are_fetched_only_for_backbones_that_would_be_selected():
    requested_names = []

    def is_available_offline(name):
        requested_names.append(name)
        return name == "small"

    assert select_backbones(COSTS, 600, is_available_offline, user_specified=False, startup_seconds=8) == (["small"], 1)
    assert "big@224" not in requested_names
    assert select_backbones(COSTS, 600, lambda name: False, user_specified=False, startup_seconds=8)[0] == []


def test_if_no_backbone_fits_the_fastest_gets_a_subsample_unless_features_are_cached():
    selected, data_fraction = select_backbones(
        {"a": 400, "b": 200}, 100, is_always_available, user_specified=False, startup_seconds=8
    )
    assert selected == ["b"]
    assert 0.2 < data_fraction < 0.5
    assert select_backbones({"a": 0, "b": 200}, -1, is_always_available, user_specified=False, startup_seconds=8) == (
        ["a"],
        1,
    )


@given(st.lists(st.floats(10, 5000), min_size=1, max_size=8), st.floats(100, 3000), st.floats(0.8, 1.25))
def test_a_second_sweep_with_the_same_budget_reuses_the_cache_despite_timing_noise(durations, budget, noise):
    costs = {f"net{index}": cost for index, cost in enumerate(durations)}
    first_selection, data_fraction = select_backbones(
        costs, budget, is_always_available, user_specified=False, startup_seconds=8
    )
    assume(data_fraction == 1)
    second_costs = {name: 0 if name in first_selection else cost * noise for name, cost in costs.items()}
    candidates = filter_candidates(second_costs, first_selection, budget)
    assert select_backbones(candidates, budget, is_always_available, user_specified=False, startup_seconds=8) == (
        first_selection,
        1,
    )


def test_a_much_larger_budget_selects_a_better_backbone_than_the_cached_one():
    costs = COSTS | {"big@112": 0}
    assert list(filter_candidates(costs, ["big@112"], 600)) == ["big@112"]
    assert filter_candidates(costs, ["big@112"], 3000) == filter_candidates(costs, [], 600) == costs


@given(st.dictionaries(st.text("abc@", min_size=1), st.floats(0, 5000), min_size=1), st.floats(20, 3000), st.booleans())
def test_feature_extraction_always_fits_the_budget(costs, seconds, is_user_specified):
    selected, data_fraction = select_backbones(
        costs, seconds, is_always_available, user_specified=is_user_specified, startup_seconds=8
    )
    assert selected
    assert data_fraction * sum(costs[name] for name in selected) < seconds
