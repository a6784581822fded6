from tests.search.factories import create_context


def test_the_folds_of_a_search_have_no_test_samples():
    assert create_context("images").manifest.split_counts == {"train": 250, "val": 50}


def test_selecting_samples_returns_a_new_context_that_counts_its_subsample():
    context = create_context("images")
    subsampled = context.select_samples(context.manifest.get_column("id")[::2])
    assert subsampled.count_subsample() == {"train": {"used": 125, "total": 250}, "val": {"used": 25, "total": 50}}
    assert context.count_subsample() is None


def test_an_excluded_unreadable_file_is_not_a_subsample():
    context = create_context("images")
    context = context.add_read_errors({context.manifest.get_input_keys()[0]: "truncated"})
    context = context.select_samples(context.manifest.get_column("id")[1:])
    assert len(context.manifest) == 299
    assert context.count_subsample() is None
