import csv
import re
from pathlib import Path

import pytest

import ran_dist
from ran_dist.tracking import store
from tests import helpers

pytestmark = pytest.mark.slow

SECTION_IDS = ["winner", "leaderboard", "ablation", "learning", "confusion", "classes", "attributes", "calibration"]


def test_report_renders_offline_in_a_browser_and_escapes_class_names(grid_sweep, tmp_path):
    html_path = tmp_path / "page.html"
    report_paths = ran_dist.report("tabled", html_path)
    requested_urls = []
    with helpers.open_browser_page() as page:
        page.on("request", lambda request: requested_urls.append(request.url))
        page.goto(html_path.as_uri())

        assert [url for url in requested_urls if not url.startswith("data:")] == [html_path.as_uri()]
        section_ids = page.eval_on_selector_all("section", "sections => sections.map(section => section.id)")
        assert section_ids == [*SECTION_IDS, "labels", "attention", "tsne"]
        image_widths = page.eval_on_selector_all("img", "images => images.map(image => image.naturalWidth)")
        assert len(image_widths) > 12
        assert all(image_widths)
        assert not page.locator("script").count()
        assert set(page.locator("#classes td:first-child").all_inner_texts()) == set(
            helpers.SPECIAL_CHARACTER_LABELS.values()
        )
        summary_rows = page.locator("#winner tbody tr").all_inner_texts()[:3]
        for row, prefix in zip(summary_rows, ("test", "baseline", "test_clean"), strict=True):
            accuracy = 100 * grid_sweep.metrics[f"{prefix}_accuracy"]
            lower_bound = 100 * grid_sweep.metrics[f"{prefix}_accuracy_low"]
            assert f"{accuracy:.1f} ({lower_bound:.1f} to" in row
        assert helpers.MISLABELLED_FILE in page.locator("#labels figcaption").first.inner_text()
        with page.expect_download() as download:
            page.get_by_role("link", name="CSV").click()
        assert download.value.path().read_bytes() == Path(report_paths["csv"]).read_bytes()

    csv_rows = list(csv.DictReader(Path(report_paths["csv"]).read_text().splitlines()))
    assert [(row["Variant"], row["Seeds"]) for row in csv_rows] == [("base", "2"), ("ran, regions=8", "2")]
    assert r"test\_resnet@64 & base" in Path(report_paths["tex"]).read_text()
    artifact_paths = {artifact.path for artifact in store.create_client().list_artifacts(grid_sweep.run_id)}
    assert artifact_paths >= {"report.html", "report-ablation.csv", "report-ablation.tex"}


@pytest.mark.parametrize(
    ("fixture_name", "model_name"),
    [("cross_validated_sweep", "folded"), ("detector_sweep", "detector"), ("video_sweep", "filmed")],
)
def test_sequence_reports_include_gradient_images(fixture_name, model_name, ray_cluster, request):
    request.getfixturevalue(fixture_name)
    html = Path(ran_dist.report(model_name)["html"]).read_text()
    assert html.count('alt="Gradient times input"') == 4
    assert 'id="tsne"' in html
    has_attention = ran_dist.load(model_name).metadata.trial.model != "lstm"
    assert html.count('alt="Attention"') == (4 if has_attention else 0)


def test_report_without_a_prediction_table_has_scores_and_learning_curves(image_sweep):
    artifact_directory = Path(
        store.create_client().get_run(image_sweep.run_id).info.artifact_uri.removeprefix("file://")
    )
    (artifact_directory / "predictions.parquet").unlink()
    html = Path(ran_dist.report("colours/1")["html"]).read_text()
    assert re.findall(r'<section id="(\w+)"', html) == ["winner", "leaderboard", "learning"]
