"""Finds the moves in lines of text, by trying the possible readings against the rules of the puzzle."""

from collections.abc import Iterator

from .attempt import Attempt
from .reading import Known, Reading
from .text import Unreadable, likely_pegs, ways_to_cut, without_positions


def _attempts(pieces: list[tuple[int, str]], known: Known) -> Iterator[Attempt]:
    """The guesses at the pegs that are worth trying on the whole text, those that explain most lines first."""
    if known.pegs:
        yield from (Attempt(pieces, known.pegs, glued, known) for glued in (False, True))
        return
    sample = [(index, text[:300]) for index, text in pieces[:60] + pieces[60:][len(pieces) // 2 :][:20]]
    guesses = likely_pegs([text for _, text in sample], known.target)
    trials = [(Attempt(sample, pegs, False, known), False) for pegs in guesses]
    if not any(trial.coverage for trial, _ in trials) and all(len(text) < 30 for _, text in sample):
        trials = [(Attempt(sample, tuple(pegs), True, known), True) for pegs in ("ABC", "123")]
    if any(2 * sum(len(w.rows) for w in trial.all if w.is_crowded) >= len(sample) for trial, _ in trials):
        return  # the lines have to be cut up first
    trials = [(trial, glued) for trial, glued in trials if trial.wordings]
    if trials and (usual := trials[0][0]).pegs == tuple("abc") and any(len(w.varying) > 1 for w in usual.common):
        trials = [(t, glued) for t, glued in trials if t is usual or t.coverage > 1.3 * usual.coverage or t.numeric]
    if known.target and trials and not (aimed := [t for t in trials if t[0].mentions(known.target)]):
        pegs = ", ".join(max(trials, key=lambda t: t[0].coverage)[0].pegs).upper()
        raise Unreadable(f"The target is given as {known.target}, but the pegs in the text seem to be {pegs}.")
    trials = sorted(aimed if known.target and trials else trials, key=lambda t: -t[0].coverage)
    for trial, glued in trials[:6]:
        if len(pieces) < 100 or 2 * trial.coverage > trials[0][0].coverage:
            yield Attempt(pieces, trial.pegs, glued, known)


def read_lines(lines: list[str], known: Known) -> Reading:
    """The right reading of these lines if there is one, or else the best fit. Raises Unreadable if none fits."""
    for cut, pieces in enumerate(ways_to_cut(bare := without_positions(lines))):
        tried: list[Attempt] = []
        for attempt in filter(lambda attempt: attempt.wordings, _attempts(pieces, known)):
            explains_most = not tried or attempt.coverage >= tried[0].coverage
            if (reading := attempt.right()) and ((explains_most and not cut) or len(reading.claims) > 1):
                return attempt.finish(reading)
            tried += [attempt] * explains_most
        if fits := [(reading, attempt) for attempt in tried if (reading := attempt.best_fit())]:
            reading, attempt = max(fits, key=lambda found: found[0].fit)
            return attempt.finish(reading)
    if 3 * sum("[]" in line for line in bare[:30]) > len(bare[:30]):
        raise Unreadable("These lines show positions, not moves. Give one line for each move, such as “A -> C”.")
    raise Unreadable("No moves were found. Each needs a line that names two pegs, the source first, such as “A -> C”.")
