"""The command, in real processes: a seed gives one study however it is shared out, stopped or robbed of a worker."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from multiprocessing import active_children

import pytest
from typer.testing import CliRunner

from aarklash.cli.main import app
from aarklash.kernel.errors import BadInput
from aarklash.lab import matrix, running
from aarklash.lab.crew import processes
from aarklash.lab.designing import Terms
from aarklash.lab.pools import here
from aarklash.lab.study_files import read_study
from tests.commands import HERE
from tests.lab.making import ODD, PACK, TABLE, army_file, played

GAMES = 32
STUDY = ["change", "odd", "--against", "other", "--with-pack", "soft-ground", "--table", "yard"]
STUDY += ["--seed", "1", "--games", str(GAMES // 2), "--fixed", "--json"]


def lab(*words):
    done = CliRunner().invoke(app, ["lab", *map(str, words)], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    """A data folder with armies, a pack and a table of its own, and the file of their study with --jobs 1."""
    folder = tmp_path_factory.mktemp("reference")
    army_file(folder / "armies", "odd", ODD, count=1)
    army_file(folder / "armies", "other", count=1)
    for name, text in (("packs/soft-ground.toml", PACK), ("tables/yard.toml", TABLE)):
        (folder / name).parent.mkdir()
        (folder / name).write_text(text, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AARKLASH_HOME", str(folder))
        assert json.loads(lab(*STUDY, "--jobs", 1, "--study", folder / "alone.json"))["games"] == GAMES
    assert len(set(read_study(folder / "alone.json").stages[0].scores)) > 1
    return folder


@pytest.fixture
def alone(reference, home):
    shutil.copytree(reference, home)
    return (home / "alone.json").read_bytes()


def until(happened):
    deadline = time.monotonic() + 120
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_cluster_that_loses_a_worker_half_way_gives_the_same_study(alone, tmp_path, monkeypatch):
    from distributed import Client, LocalCluster

    count, lost = running._counted, []

    def counted(study, outcome):
        if study.played == GAMES // 2:
            # The one with more of the games still to count, whether they are under way or played.
            held, under_way = client.has_what(), client.processing()
            victim = max(pids, key=lambda one: len(held[one]) + len(under_way[one]))
            lost.extend([*held[victim], *under_way[victim]])
            next(one for one in workers if one.pid == pids[victim]).kill()
        return count(study, outcome)

    monkeypatch.setattr(running, "_counted", counted)
    with LocalCluster(n_workers=0, protocol="tcp", host="127.0.0.1", dashboard_address=None) as cluster:
        worker = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address, "--host", "127.0.0.1"]
        worker += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--local-directory", str(tmp_path)]
        # They have none of the study's armies, packs and tables.
        elsewhere = os.environ | {"AARKLASH_HOME": str(tmp_path / "elsewhere")}
        workers = [subprocess.Popen(worker, stderr=subprocess.DEVNULL, env=elsewhere) for _ in range(2)]
        try:
            with Client(cluster) as client:
                client.wait_for_workers(2, timeout=120)
                pids = client.run(os.getpid)
                lab(*STUDY, "--scheduler", cluster.scheduler_address, "--study", tmp_path / "study.json")
                until(lambda: len(client.nthreads()) == 1)
        finally:
            for one in workers:
                one.kill()
                one.wait()
    assert lost and (tmp_path / "study.json").read_bytes() == alone


@pytest.mark.skipif(sys.platform == "win32", reason="it sends Ctrl-C to a process group")
def test_ctrl_c_keeps_the_games_and_resuming_gives_the_same_study(alone, home):
    # So many games that it cannot end before Ctrl-C comes.
    command = [*HERE, "lab", *STUDY, "--jobs", "2", "--games", "100000"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "process_group": 0}
    path = home / "studies/change-1.json"
    with subprocess.Popen(command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **pipes) as study:
        try:
            assert "Ctrl-C stops it" in study.stderr.readline()
            until(lambda: read_study(path).played)
            os.killpg(study.pid, signal.SIGINT)
            out, complaints = study.communicate(timeout=120)
        finally:
            with suppress(ProcessLookupError):
                study.kill()
    assert study.returncode == 130 and "Traceback" not in complaints
    assert "`aarklash lab resume change-1` goes on" in complaints
    assert json.loads(out)["games"] == read_study(path).played and not json.loads(out)["finished"]
    # With the reference's limit, the rest of its games.
    data = json.loads(path.read_bytes()) | {"games": GAMES // 2}
    data["stages"][0]["scores"] = data["stages"][0]["scores"][: GAMES - 2]
    path.write_text(json.dumps(data), encoding="utf-8")
    assert json.loads(lab("resume", "change-1", "--jobs", 1, "--json"))["finished"]
    assert path.read_bytes() == alone


def test_a_process_that_dies_is_replaced(tmp_path):
    armies = [army_file(tmp_path, key, count=1) for key in ("one", "other")]
    start, others, killed = matrix.design(armies, Terms(seed=1, games=8)), set(active_children()), []

    def go_on(study):
        if study.played and not killed:
            killed.extend(set(active_children()) - others)
            killed[0].kill()
        return True

    with processes(2) as pool:
        assert played(start, tmp_path, pool, go_on) == played(start, tmp_path, here)
    assert len(killed) == 2 and set(active_children()) <= others


def test_a_search_writes_its_army_and_its_reports(tmp_path):
    rival, files = army_file(tmp_path, "rival", count=1), [tmp_path / name for name in ("a.toml", "a.csv", "a.html")]
    effort = ["--candidates", 2, "--generations", 1, "--trial", 1, "--games", 1, "--jobs", 1, "--seed", 1]
    said = lab("search", "alahan", "--points", 40, "--own", "ford-spearman=2", "--against", rival, *effort)
    assert "Ford spearman" in said and "The answer is not clear" in said
    lab("report", "search-1", "--save-army", files[0], "--csv", files[1], "--html", files[2])
    assert CliRunner().invoke(app, ["army", "check", str(files[0])]).exit_code == 0
    assert "finalists" in files[1].read_text(encoding="utf-8") and "The final" in files[2].read_text(encoding="utf-8")
    assert [(one["id"], one["state"]) for one in json.loads(lab("list", "--json"))] == [("search-1", "unclear")]


def test_a_file_cannot_have_code_run_by_naming_it(tmp_path):
    armies = [army_file(tmp_path, key, count=1) for key in ("one", "other")]
    lab("matrix", *armies, "--bot", "aarklash.bots:RandomBot", "--games", 2, "--jobs", 1)
    with pytest.raises(BadInput, match="if you trust that, name it with --bot"):
        lab("resume", "matrix-1", "--games", 4)
    again = lab("resume", "matrix-1", "--games", 4, "--bot", "aarklash.bots:RandomBot", "--jobs", 1, "--json")
    assert json.loads(again)["games"] == 4


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("matrix alahan-150 alahan-150", "at least two different"),
        ("matrix alahan-150 evo-alahan-100", "are for c3 and evo"),
        ("matrix --points 123", "has starter armies of 150, 300"),
        ("matrix --games 100000", "the limit for one study"),
        ("matrix alahan-150 dirz-150 --scenario conqest", "no such scenario"),
        ("matrix alahan-150 dirz-150 --csv no/such/folder.csv", "a folder that exists"),
        ("matrix alahan-150 dirz-150 --bots veteran,random", "one bot plays both sides"),
        ("cost alahan-150 --card 9 --against dirz-150", "no such card"),
        ("change alahan-150", "name a change"),
        ("search alahan", "Your collection has no miniature"),
        ("search alahan --own ford-spearmen=2", "did you mean"),
        ("search alahan --own ford-spearman --points 5 --against dirz-150", "no legal army"),
        ("resume nothing", "no such id"),
    ],
)
def test_bad_input_is_refused_before_there_is_a_study(home, words, cause):
    with pytest.raises(BadInput, match=cause):
        lab(*words.split())
    assert not (home / "studies").exists()
