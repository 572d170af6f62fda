import multiprocessing
import os
import signal
import subprocess
import sys
import time

import pytest

from game.core.errors import ErikError
from game.workers import Jobs, Worker, ordered_map
from tests import worker_tasks


@pytest.fixture
def jobs():
    before = set(multiprocessing.active_children())
    jobs = Jobs()
    yield jobs
    jobs.close()
    assert set(multiprocessing.active_children()) <= before


def wait(jobs, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
        jobs.poll()


def outcome(jobs, function, *args):
    heard = []
    jobs.start(function, *args, done=heard.append, failed=heard.append)
    wait(jobs, lambda: heard)
    return heard[0]


def test_one_other_process_serves_job_after_job_and_reports_their_faults(jobs):
    worker = outcome(jobs, os.getpid)
    assert outcome(jobs, worker_tasks.row, 3) == "landed"
    assert outcome(jobs, worker_tasks.refuse).faults == ("first fault", "second fault")
    assert "ZeroDivisionError" in str(outcome(jobs, divmod, 1, 0))
    assert outcome(jobs, os.getpid) == worker != os.getpid()


def test_a_worker_that_dies_is_reported_and_replaced(jobs):
    assert isinstance(outcome(jobs, os._exit, 1), ErikError)
    assert outcome(jobs, abs, -4) == 4


def test_a_cancelled_job_tidies_up_and_never_calls_back(jobs, tmp_path):
    heard, log = [], tmp_path / "log"
    rowing = jobs.start(worker_tasks.row_for_ever, log, done=heard.append, failed=heard.append)
    sleeping = jobs.start(time.sleep, 600, done=heard.append, failed=heard.append)
    wait(jobs, lambda: (rowing.progress or 0) > 2)
    rowing.cancel()
    sleeping.cancel()
    wait(jobs, log.exists)
    assert not heard
    assert not jobs.busy


def test_a_job_may_start_workers_of_its_own(jobs):
    assert outcome(jobs, worker_tasks.squares_on_two_workers, 300) == [n * n for n in range(300)]


def test_a_worker_that_dies_stops_the_map_with_a_message():
    with pytest.raises(ErikError, match="stopped before it finished"):
        list(ordered_map(os._exit, 9, 2))


@pytest.mark.skipif(sys.platform == "win32", reason="uses signals and niceness")
def test_a_low_priority_worker_is_nice_and_ignores_ctrl_c_from_its_start():
    worker = Worker(os.nice, low_priority=True)
    os.kill(worker.process.pid, signal.SIGINT)
    worker.send(0)
    report = worker.receive()
    worker.stop()
    assert report == ("done", min(19, os.nice(0) + 10))


def test_a_worker_that_is_paused_carries_on_even_as_it_starts():
    worker = Worker(worker_tasks.row, low_priority=True)
    for _ in range(2):
        worker.send(0)
        while not worker.pipe.poll(0.15):
            worker.pause()
        assert worker.receive() == ("done", "landed")
        worker.pause()
    worker.stop()


@pytest.mark.skipif(sys.platform == "win32", reason="uses niceness")
def test_jobs_give_way_to_the_window(jobs):
    assert outcome(jobs, os.nice, 0) == min(19, os.nice(0) + 10)


@pytest.mark.parametrize("ending", ["os._exit(0)", "pass"])
def test_a_busy_worker_ends_with_its_parent(ending):
    program = f"""if True:
        import os, time
        from game.workers import Worker
        worker = Worker(time.sleep)
        worker.send(0)
        worker.receive()
        worker.send(600)
        {ending}
    """
    # The worker shares these pipes, which close only when both processes have gone.
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (ran.returncode, ran.stderr) == (0, b"")
