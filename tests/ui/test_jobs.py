import multiprocessing
import os
import time

import pytest

from game.core.errors import ErikError
from game.workers import Jobs
from tests.ui import errands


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
    assert outcome(jobs, errands.row, 3) == "landed"
    assert outcome(jobs, errands.refuse).faults == ("first fault", "second fault")
    assert "ZeroDivisionError" in str(outcome(jobs, divmod, 1, 0))
    assert outcome(jobs, os.getpid) == worker != os.getpid()


def test_a_worker_that_dies_is_reported_and_replaced(jobs):
    assert isinstance(outcome(jobs, os._exit, 1), ErikError)
    assert outcome(jobs, abs, -4) == 4


def test_a_cancelled_job_tidies_up_and_never_calls_back(jobs, tmp_path):
    heard, log = [], tmp_path / "log"
    rowing = jobs.start(errands.row_for_ever, log, done=heard.append, failed=heard.append)
    sleeping = jobs.start(time.sleep, 600, done=heard.append, failed=heard.append)
    wait(jobs, lambda: (rowing.progress or 0) > 2)
    rowing.cancel()
    sleeping.cancel()
    wait(jobs, log.exists)
    assert not heard
    assert not jobs.busy
