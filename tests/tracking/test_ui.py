import re
import signal
from urllib.parse import urljoin

from playwright.sync_api import expect

from ran_dist import processes
from ran_dist.tracking import store
from tests import helpers


def test_the_ui_lists_a_sweep_and_compares_its_trials(image_sweep, tmp_path):
    port = processes.get_free_port(0)
    log_path = tmp_path / "log"
    trials = helpers.get_trial_runs(image_sweep)
    with (
        helpers.run_in_background(
            [helpers.BIN_DIRECTORY / "ran-dist", "ui", "--port", str(port)], log_path
        ) as ui_process,
        helpers.open_browser_page() as page,
    ):
        link_match = helpers.wait_until(lambda: re.search(r"colours: (\S+)", log_path.read_text()))
        page.goto(link_match[1], timeout=60_000)
        page.get_by_text(store.create_client().get_run(image_sweep.run_id).info.run_name).first.click(timeout=60_000)
        page.goto(urljoin(page.url, page.get_by_text("Compare the best 11 trials").get_attribute("href")))
        expect(page.get_by_text(trials[1].info.run_name).first).to_be_attached(timeout=60_000)
        axes = page.locator(".parcoords .axis-title")
        expect(axes).to_have_text(["lr", "model", "regions", "val_balanced_accuracy"], timeout=60_000)
        page.close()

        process_tree = [ui_process, *ui_process.children(recursive=True)]
        assert helpers.get_listening_addresses(process_tree) == {"127.0.0.1"}
        ui_process.send_signal(signal.SIGINT)
        assert ui_process.wait(30) == 0
        assert not list(filter(helpers.is_alive, process_tree))
