"""Fuzzes the readers with atheris: `python -m tests.fuzz [READER...] [--seconds N]`, or `--again FILE...`.

It needs the `fuzz` extra. Each distinct fault is printed, and its input is kept in `--out`.
"""

import os
import resource
import shutil
import signal
import sys
import tempfile
import traceback
from argparse import ArgumentParser
from collections import Counter
from multiprocessing import get_context
from pathlib import Path
from random import Random
from time import process_time

import atheris

import aarklash
from tests.fuzz.mutations import Mutator

# Only what reads is instrumented: the rules would make every run several times slower.
READING = ("cards/**/*.py", "packs/*.py", "editions/**/scenario_files.py")
READING += tuple(f"kernel/{name}.py" for name in ("causes", "documents", "files", "formats", "records"))
HANG_SECONDS, MOST_MEMORY = 5, 3 * 2**30


class Hang(BaseException):
    """No reader may catch it."""


def hang(*_):
    raise Hang


def fuzz(name, options):
    from tests.fuzz.readers import READERS, USES, words

    os.environ["AARKLASH_HOME"] = str((scratch := Path(tempfile.mkdtemp())) / "home")
    reader, mutator, counts, faults = READERS[name], Mutator(Random(options.seed), words(name)), Counter(), set()
    (corpus := scratch / "corpus").mkdir()
    for number, data in enumerate(reader.seeds()):
        mutator.learn_file(data)
        (corpus / str(number)).write_bytes(data)
    end = process_time() + options.seconds
    USES.begin(share=0.4)

    def run(data):
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
        try:
            reader.read(data)
            counts["accepted"] += 1
        except aarklash.BadInput:
            counts["refused"] += 1
        except (Exception, Hang) as error:
            counts["failed"] += 1
            cause = error.__cause__ or error
            frames = [one for one in traceback.extract_tb(cause.__traceback__) if one.filename != __file__]
            if (fault := (type(cause), frames[-1].filename, frames[-1].lineno)) not in faults:
                faults.add(fault)
                options.out.mkdir(parents=True, exist_ok=True)
                (kept := options.out / f"{name}.{options.seed}.{len(faults)}").write_bytes(data)
                print(f"{kept}: {cause!r:.200}", "".join(traceback.format_list(frames[-2:])), sep="\n", flush=True)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if process_time() > end:
            print(
                f"{name}: {counts.total()} runs, {dict(counts)}, {USES.count} used, {len(faults)} distinct faults",
                flush=True,
            )
            shutil.rmtree(scratch)
            os._exit(bool(faults))

    signal.signal(signal.SIGVTALRM, hang)
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    flags = [sys.argv[0], str(corpus), "-verbosity=0", "-max_len=300000", "-mutate_depth=1", f"-seed={options.seed}"]
    atheris.Setup(flags, run, custom_mutator=lambda data, most, seed: mutator.file(data)[:most])
    atheris.Fuzz()


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", help="By default, all.")
    parser.add_argument("--seconds", type=float, default=60, help="Of CPU, for each reader.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir(), "aarklash-faults"))
    parser.add_argument("--again", type=Path, nargs="+", help="Read these kept inputs, and no others.")
    options, source = parser.parse_args(), Path(aarklash.__file__).parent
    reading = set() if options.again else {path for one in READING for path in source.glob(one)}
    # `include` takes a whole package, whichever of its modules it names.
    others = (path.relative_to(source.parent).with_suffix("") for path in {*source.rglob("*.py")} - reading)
    with atheris.instrument_imports(["aarklash"], [".".join(one.parts).removesuffix(".__init__") for one in others]):
        from tests.fuzz.readers import READERS

    if options.again:
        return again(options.again, READERS)
    failed = False
    for name in options.readers or READERS:
        # libFuzzer runs once in a process.
        (process := get_context("fork").Process(target=fuzz, args=(name, options))).start()
        process.join()
        failed |= process.exitcode != 0
    return failed


def again(paths, readers):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["AARKLASH_HOME"] = str(Path(folder, "home"))
        for path in paths:
            try:
                readers[path.name.partition(".")[0]].read(path.read_bytes())
            except aarklash.BadInput as error:
                print(f"{path}: refused: {error!s:.300}")


if __name__ == "__main__":
    sys.exit(main())
