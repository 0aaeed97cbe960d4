"""Long work lets other threads run, tells its progress and stops at Ctrl+C."""

import signal
import threading
from concurrent import futures

import pandas as pd
import pytest

import icr


@pytest.mark.parametrize("command", ["recourse", "study"])
def test_ctrl_c_from_another_thread_stops_the_work(command):
    project = icr.open("wcgs")
    seen = []
    started = threading.Event()

    def show(done, total, unit):
        seen.append((done, total))
        started.set()

    def interrupt():
        started.wait()
        signal.raise_signal(signal.SIGINT)

    people = project.sample(20_000)
    options = {"people": people, "method": "icr-sub"} if command == "recourse" else {"runs": 100}
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            getattr(project, command)(progress=show, **options)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert 0 < seen[-1][0] < seen[-1][1] / 2
    pd.testing.assert_frame_equal(project.recourse(limit=1), icr.open("wcgs").recourse(limit=1))


def test_threads_may_share_a_project():
    project = icr.open("cleveland")
    seeds = [1, 2, 1, 2]
    with futures.ThreadPoolExecutor(4) as pool:
        plans = list(pool.map(lambda seed: project.recourse(limit=1, seed=seed), seeds))
    for seed, own in zip(seeds[:2], plans[2:]):
        pd.testing.assert_frame_equal(own, icr.open("cleveland").recourse(limit=1, seed=seed))
