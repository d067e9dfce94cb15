import sys

import pytest

from tests.support.slaps import slaps
from tests.support.trials.stalled import TO_FILL_BUFFERS, stall, wake

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="buffers are sized as on Linux")


@pytest.mark.slow
def test_phones_that_stop_reading_hold_up_no_verdict_and_then_skip_to_the_newest_view():
    with slaps() as table, stall(table) as stalled:
        for contest in range(2 * TO_FILL_BUFFERS):
            table.contest_us()  # fails unless the verdict reaches every reader
            if contest % 10 == 0:
                stalled.keep_alive()
        assert wake(stalled, table) < table.audience.clients[0].views / 2


def test_the_table_stops_tidily_while_a_stalled_phone_is_leaving():
    with slaps() as table, stall(table) as stalled:
        for _ in range(TO_FILL_BUFFERS):
            table.contest_us()
        stalled.clients[0].say_goodbye()
        table.contest_us()
        table.daemon.stop()
        assert (table.daemon.process.returncode, table.daemon.log) == (0, "")
        assert not (table.daemon.data_dir / "slaptable.db-wal").exists()
