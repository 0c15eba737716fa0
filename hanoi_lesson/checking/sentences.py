"""Every sentence of a verdict.

Each is whole, with named blanks. It says what happened, and leaves the repair to the reader.
"""

from string import Formatter
from typing import Any

from ..messages import counted, fill, ntr, tr, translatable
from ..tracing.line_values import call_text
from ..tracing.records import Call
from ..words import shorten
from .findings import Finding

SENTENCES = {
    # Right
    "right": translatable("Right."),
    "right solver": translatable(
        "Right. With 1 to {n} disks, every move is legal, and the tower goes from {source} to"
        " {goal} in the fewest moves."
    ),
    "right, two goals": translatable(
        "Right. With 1 to {n} disks, every move is legal and the moves are the fewest. The tower"
        " ends on {goal} for some sizes, and on {other} for the rest."
    ),
    "right in any order": translatable(
        "Right. In every order of the pegs, the tower of {n} goes from source to target in the"
        " fewest moves."
    ),
    "right moves": translatable(
        "Right: {n:disk}, {source} to {goal}, in {moves:move}, the fewest possible."
    ),
    "right, no disks": translatable("Right: no disks, no moves."),
    "right inputs": translatable("Right, for all {count:,} inputs that were tried."),
    # What was assumed
    "assumed roles": translatable(
        "Assumed, from what it does: {source} is the source and {target} is the target."
    ),
    "assumed order": translatable("Assumed: of the two pegs on a line, the first is the source."),
    "assumed wording": translatable(
        "Assumed: the {number} in every move is not the number of a disk. If it is meant to be, it"
        " is wrong."
    ),
    "assumed goal": translatable("No target was given, so either of the other pegs would do."),
    "assumed size": translatable("The number of disks is a guess from the moves."),
    "size from a title": translatable("The number of disks is taken from line {number}, “{text}”."),
    "smallest is 0": translatable(
        "Assumed: its disks are numbered from 0, so its disk 0 is the lesson's disk 1."
    ),
    "largest is 1": translatable(
        "Assumed: its disk 1 is the largest. In the lesson, and here, disk 1 is the smallest."
    ),
    "largest is 0": translatable(
        "Assumed: its disk 0 is the largest. In the lesson, and here, disk 1 is the smallest."
    ),
    "set aside": translatable("Not counted as moves: {count:line}."),
    "set aside, first": translatable("Not counted as a move: line {number}, “{text}”."),
    "set aside, many": translatable(
        "Not counted as a move: line {number}, “{text}”, and {count:line} more with pegs in them."
    ),
    "fixed board": translatable("Its own lists hold {n:disk}, so no larger tower was tried."),
    "print not judged": translatable(
        "The moves were read from its lists or its result. What it prints was not judged."
    ),
    "right for another size": translatable(
        "These moves are right for {n:disk}, but the check was asked for {asked}."
    ),
    # The moves
    "illegal-move": translatable(
        "With {n:disk}, move {number:,} ({source} → {target}) breaks a rule. {reason}"
    ),
    "illegal line": translatable(
        "With {n:disk}, move {number:,} ({source} → {target}, line {at:,} of the output) breaks a"
        " rule. {reason}\n    {text}"
    ),
    "not a move": translatable(
        "With {n:disk}, it prints “{text}”. That is not a move. Give move the number of a disk,"
        " then the peg that the disk leaves, then the peg that it goes to."
    ),
    "not a peg": translatable(
        "With {n:disk}, it prints “{text}”. That is not a move. A call that takes only pegs was"
        " given something else."
    ),
    "stray list": translatable(
        "With {n:disk}, move {number} uses a new list, which is none of the pegs. A slice or a copy"
        " is a new list, and changing it leaves the peg as it was."
    ),
    "unfinished": translatable(
        "With {n:disk}, after its {moves:move}, the whole tower is not yet on {target}."
    ),
    "unfinished, any goal": translatable(
        "With {n:disk}, after its {moves:move}, the whole tower is not yet on another peg."
    ),
    "wrong-peg": translatable(
        "With {n:disk}, the tower ends up on {home}, but its target was {target}."
    ),
    "too-long": translatable(
        "With {n:disk}, the tower gets to {home}, but in {moves:move}. It can be done in"
        " {fewest:,}."
    ),
    "no-moves": translatable(
        "Not yet: with {n:disk}, it makes no move. The check looks at what it prints, what it"
        " returns, and its lists."
    ),
    "astray": translatable(
        "The first move that differs from the shortest solution is move {number:,}."
    ),
    "astray line": translatable(
        "The first move that differs from the shortest solution is move {number:,}, on line {at:,}"
        " of the output."
    ),
    "wrong start": translatable(
        "The tower starts on {source}, but the first move takes a disk from {peg}."
    ),
    "capitals": translatable(
        "The peg is called {peg}, with a capital letter. Python tells capitals from small letters."
    ),
    "ignores its pegs": translatable(
        "With {n:disk}, it makes the same moves when it is given the pegs in another order. It must"
        " use the pegs that it is given."
    ),
    "for these pegs": translatable("This is for {call:call}: it must work between any pegs."),
    # A solver's call, against the plan
    "clears to the wrong peg": translatable(
        "In {call:call}, {line} had to move {size:tower} to {goal}, but that call"
        " sends it to {peg}. Which peg is that call's target?"
    ),
    "brings to the wrong peg": translatable(
        "In {call:call}, {line} had to bring {size:tower} from {start} to {goal}, but that call"
        " sends it to {peg}. Which peg is that call's target?"
    ),
    "takes from the wrong peg": translatable(
        "In {call:call}, {line} had to bring {size:tower} from {start} to {goal}, but that call"
        " looks for it on {peg}. Which peg is that call's source?"
    ),
    "a peg twice": translatable(
        "In {call:call}, the call on {line} is given {peg} twice. A call needs three different"
        " pegs."
    ),
    "wrong size": translatable(
        "In {call:call}, {line} asks for a tower of {asked}. How many disks lie on top of disk {n}?"
    ),
    "no smaller": translatable(
        "In {call:call}, {line} asks for a tower of {asked}, which is no smaller. Each call must"
        " get a smaller tower."
    ),
    "a call for a move": translatable(
        "In {call:call}, the next job was to move disk {n} from {start} to {goal}, but {line} calls"
        " for a tower of {asked}. What has to move now?"
    ),
    "wrong move": translatable(
        "In {call:call}, the next job was to move disk {n} from {start} to {goal}, but {line} moves"
        " {disk:moved} from {source} to {target}."
    ),
    "a move for a tower": translatable(
        "In {call:call}, {line} had to bring {size:tower} from {start} to {goal}, but it moves only"
        " {disk:moved}. Which function moves a whole tower?"
    ),
    "moves too soon": translatable(
        "In {call:call}, the next job was to bring {size:tower} from {start} to {goal}, but {line}"
        " moves {disk:moved} from {source} to {target}. What has to happen first?"
    ),
    "moves with no disks": translatable(
        "In {call:call}, {line} moves a disk. How many moves does a tower of {n} need?"
    ),
    "carries on": translatable(
        "In {call:call}, the work was done, but {line} goes on. This call should have ended before"
        " that line."
    ),
    "skips a tower": translatable(
        "In {call:call}, {size:tower} is never brought from {start} to {goal}. Where is step"
        " {step}?"
    ),
    "skips the move": translatable(
        "In {call:call}, disk {n} is never moved from {start} to {goal}. Where is step 2?"
    ),
    "moves nothing": translatable("{call:call} never moves its disk."),
    "same pegs": translatable(
        "That call is given the same pegs as its caller, in the same order. Python matches"
        " arguments to parameters by position."
    ),
    "makes that move": translatable("The first move to go wrong comes from {line}."),
    # What a wrong call did
    "returned": translatable("{example} returned {got}."),
    "yielded": translatable("{example} yielded {got}."),
    "printed": translatable("{example} printed {got}."),
    "printed nothing": translatable("{example} printed nothing."),
    "left": translatable("{example} left {name} as {got}."),
    "other ink": translatable("{example} drew a wrong picture."),
    "right ink": translatable("{example} drew the right lines."),
    "turtle ends": translatable("The turtle ended at ({x}, {y}), with heading {heading}."),
    "turtle should": translatable("It should end at ({x}, {y}), with heading {heading}."),
    "crashed": translatable("{example} crashed."),
    "never ends": translatable("{example} never ends."),
    "stopped": translatable("{example} was stopped before it ended."),
    "too deep": translatable("Its calls went deeper than Python allows."),
    "asked for input": translatable(
        "It waits for input(). A check cannot type: use the function's parameters."
    ),
    "exited": translatable("It ends the whole program."),
    "unknown name": translatable(
        "Check the spelling of that name. If another cell defines it, run that cell."
    ),
    "similar name": translatable("Did you mean {name}?"),
    "crashed generator": translatable(
        "Making the moves raised {error}. To see where, give check the function itself."
    ),
    "other parameters": translatable(
        "The check calls {example}, but the def line does not take {count:value}. Keep the"
        " parameters that were given."
    ),
    # What it should have done
    "should return": translatable("It should return {expected}."),
    "should return in any order": translatable("It should return {expected}, in any order."),
    "should print": translatable("It should print {expected}."),
    "should print in any order": translatable("It should print {expected}, in any order."),
    "should leave": translatable("It should leave it as {expected}."),
    "should leave in any order": translatable("It should leave it as {expected}, in any order."),
    "should be silent": translatable("It should print nothing."),
    "not accepted": translatable("That is not a right answer. One right answer is {expected}."),
    "one right answer": translatable("One right answer is {expected}."),
    "needs no call": translatable("{example} needs no recursive call."),
    "missing": translatable("{item} is missing."),
    "several missing": translatable("{count:,} items are missing, such as {item}."),
    "extra": translatable("{item} is extra."),
    "several extra": translatable("{count:,} items are extra, such as {item}."),
    "differ at": translatable("At {place}, it has {got} in place of {expected}."),
    "other line": translatable("Printed line {number} is {got}. It should be {expected}."),
    "other length": translatable("It printed {count:line}. It should print {wanted:line}."),
    "look alike": translatable("They look alike here, but differ further inside."),
    # Its calls and its lines
    "rightly returned": translatable("Its call {call:call} returned {got}, which is right."),
    "rightly printed": translatable("Its call {call:call} printed {got}, which is right."),
    "rightly silent": translatable("Its call {call:call} printed nothing, which is right."),
    "was right": translatable("Its call {call:call} was right."),
    "in call": translatable("In {call}:"),
    "no return": translatable("{call:call} ends with no return, so it gives None."),
    "left longer": translatable("{call:call} leaves {name} longer than it found it."),
    "one cure": translatable("A change to {line} alone can make it right."),
    "several cures": translatable("A change to any one line with ► can make it right."),
    "see hint": translatable("See {titles} below."),
    # The cells that ran before
    "outdated": translatable(
        "The cell that defines {name} had an error. So this result is for the version before it."
    ),
    "not defined": translatable(
        "Not yet: nothing is called {name}. Run the cell with your answer, and keep the name"
        " {name}."
    ),
    "cell failed": translatable(
        "Not yet: the cell that defines {name} had an error. Repair that cell, run it, and then run"
        " this one."
    ),
    "syntax error": translatable("Line {number}: {cause}\n    {number}  {text}"),
    "unknown name, or text": translatable(
        "Check the spelling of that name. If you meant it as text, put it in quotes."
    ),
    "same version": translatable(
        "This is the same version of {name} as at the last check. If you have changed it, run its"
        " cell, and then this one."
    ),
    "built-in reused": translatable(
        "Note: in this notebook, {name} is now {value}, and no longer Python's own {name}. The"
        " check used Python's own. To get it back for your cells, run: del {name}"
    ),
    "built-in replaced": translatable(
        "Note: in this notebook, {name} is another function, and no longer Python's own {name}. If"
        " you meant Python's own, run: del {name}"
    ),
    "function reused": translatable(
        "Note: in this notebook, {name} is now {value}, and no longer a function. The check used"
        " the function. To get it back for your cells, run the cell with def {name} again."
    ),
    "lesson's name reused": translatable(
        "Not yet: {name} is now {value}, and no longer the lesson's function. Run the cell with def"
        " {name} again, and then this one."
    ),
    "imported over": translatable(
        "Not yet: {name} is now something from a library, and no longer your function. Run the cell"
        " with def {name} again."
    ),
    "computed": translatable(
        "The answer was computed, not predicted. Work it out yourself, and give {name} that value."
    ),
    "renamed": translatable(
        "Not yet: the cell that defined {name} does not define it now. Use the name {name} again,"
        " and run that cell."
    ),
    "not a function": translatable(
        "Not yet: {name} is {value}, which is not a function. Run the cell with def {name} again."
    ),
    "lesson not run": translatable(
        "Not yet: this exercise needs {name}, which the lesson defines above. Run the cells above,"
        " from the top, and then this one."
    ),
    "lesson changed": translatable(
        "The answer cannot be checked, because {call:call} fails. A cell above may have been"
        " changed. {error}"
    ),
    "keep the parameters": translatable(
        "Keep the def line that was given: def {name}({parameters})."
    ),
    "hands over": translatable(
        "Look at {line}. It hands the work to {other}, which is another function. In this exercise,"
        " {name} must do that work itself."
    ),
    "returns nothing": translatable("Not yet: {example} returns nothing."),
    "gap": translatable(
        "Not yet: there is still a ... to fill in. Replace it, keep the name that was given, and"
        " run that cell. When it shows no error, run this one."
    ),
    "unwritten": translatable("Not yet: the function is still to be written."),
    "not recursive": translatable(
        "The answers are right, but this exercise asks for recursion, and it never calls itself."
    ),
    "recursion not reached": translatable(
        "The answers are right, but no input gets as far as a recursive call."
    ),
    "keeps state": translatable(
        "Each input is right alone, but after the others {example} is wrong. It keeps something"
        " from one call to the next, in a default argument or a global."
    ),
    "varies": translatable(
        "With {n} disks it went wrong, and then right when it was run again in the same way. It may"
        " depend on chance, or on the clock."
    ),
    "same problem": translatable(
        "The answers are right, but its call on {line} is not given a smaller problem."
    ),
    "never grows": translatable(
        "The answers are right, but the call on {line} gets no more to do when the problem is"
        " larger. Let that call do most of the work."
    ),
    "token call": translatable(
        "The answers are right, but they do not depend on the recursive call on {line}. Let that"
        " call do the smaller problem, and use what it gives."
    ),
    "recursive": translatable(
        "The answers are right, but this exercise asks for no recursion, and {line} makes a"
        " recursive call."
    ),
    "wrong answer": translatable("{given} is not the answer."),
    "wrong drill": translatable("That is not the answer."),
    "next drill": translatable("For a new question, change the seed."),
    "drill's gap": translatable("Not yet: put your answer between the brackets of check(...)."),
    "empty box": translatable("Not yet: type your answer in the box."),
    "drill's form": translatable("Cannot read that answer."),
    "think again": translatable("Work through it once more, a step at a time."),
    "needs quotes": translatable("The answer is text, so it needs quotes."),
    "no quotes": translatable("The answer is not text. Leave out the quotes."),
    "form of a number": translatable("The answer is one number, with no quotes or brackets."),
    "form of a truth value": translatable("The answer is True or False, with no quotes."),
    "form of a list": translatable(
        "The answer is a list. Put its items in one pair of square brackets, with commas between"
        " them and no quotes around the whole."
    ),
    "answer's brackets": translatable(
        "The items are right, but the brackets are not. Count the brackets."
    ),
    "answer's width": translatable(
        "The answer has full-width characters. Switch your input method to English, and type it"
        " again."
    ),
    "answer's spaces": translatable("Check the spaces in your answer."),
    "answer's capitals": translatable("Check the capital letters."),
    "text": "{text}",
    # What cannot be judged
    "old data": translatable(
        "This cannot be judged. The function keeps data from before this check, and the check"
        " cannot make that data anew. Restart the kernel, run the function's cells with no call to"
        " it, and then run this one."
    ),
    "too slow to judge": translatable(
        "This cannot be judged: {example} took too long, and was stopped. If it repeats a loop or"
        " a call for ever, repair that. If it is only slow, whoever wrote the check should give it"
        " smaller inputs."
    ),
    "too deep to judge": translatable(
        "This cannot be judged: {example} goes deeper than Python allows. If its calls never end,"
        " repair that. If they do, whoever wrote the check should give it smaller inputs."
    ),
    "too few inputs": translatable(
        "The answers are right, but these inputs are too small to show whether it uses its"
        " recursive call. Whoever wrote the check should add larger ones."
    ),
    "another size in a title": translatable(
        "Line {number}, “{text}”, tells of {told:disk}. But these moves are a solution for"
        " {n:disk}. If {told:disk} were meant, the moves are wrong. To be sure, give the check the"
        " number of disks."
    ),
    "empty": translatable("Not yet: no moves were given; the input is empty."),
    "too many": translatable(
        "That is more than {most:,} moves, which is all that can be read. Try 20 disks or fewer."
    ),
    "binary": translatable(
        "This is binary data, or UTF-16 read as another encoding. Give the program's output as"
        " text."
    ),
    "positions": translatable(
        "These lines show positions, not moves. Give one line for each move, such as “A -> C”."
    ),
    "no moves found": translatable(
        "No moves were found. Each needs a line that names two pegs, the source first, such as “A"
        " -> C”."
    ),
    "run together": translatable(
        "Several moves run together on one line: “{text}”. Give each move a line of its own."
    ),
    "doubtful line": translatable(
        "Line {number}, “{text}”, names two pegs, but is not worded like the moves. If it is a"
        " move, word it like the others. If not, take it out."
    ),
    "unclear columns": translatable(
        "Cannot tell which of the things on each line are the pegs. Word each move like “A -> C”."
    ),
    "too short": translatable(
        "These lines are too few to be sure what they mean. Give all the moves of three disks or"
        " more, or word each move like “A -> C”."
    ),
    "right backwards": translatable(
        "Cannot tell which way the moves go. They are right if the second peg on each line is the"
        " source, and wrong if the first is. Word each move like “A -> C”."
    ),
    "unknown peg": translatable(
        "The peg {peg} was given, but the pegs in the moves seem to be {pegs}."
    ),
    "four pegs": translatable("The puzzle has three pegs, but these are named: {pegs}."),
    "not moves": translatable(
        "{value} is not a list of moves, or text. For a function, use check."
    ),
    "not pairs": translatable(
        "These are single letters. Write each move as a pair in round brackets, such as ('A', 'C')."
    ),
    "output unreadable": translatable(
        "With {n:disk}, its output cannot be read. It begins:\n    {text}"
    ),
    "unfilled braces": translatable(
        "Names in {{braces}} are filled in only if the string has an f before its quote."
    ),
    "two outlets": translatable(
        "With {n:disk}, its move comes out in one way, and with more disks in another. Print every"
        " move, or return every move."
    ),
    "no parameters": translatable(
        "Cannot tell which of its parameters take the disks and the pegs."
    ),
    "three parameters": translatable(
        "This check is for a tower of {n} only, so the function has to take just the three pegs."
    ),
    "cannot call": translatable(
        "Cannot tell how to call it. For the pegs, these were tried: {kinds}. None worked for one"
        " disk."
    ),
    "cannot call alone": translatable(
        "Cannot tell how to call it: it did not work even for one disk."
    ),
    "nearest try": translatable(
        "The nearest try was {call:call}, which may not be how it is meant to be called. {error}"
    ),
    "wrap it": translatable(
        "If it needs other arguments, give check a function of n that passes them."
    ),
}


class _SentenceFormatter(Formatter):
    """Fills blanks. A noun after the colon is counted, as in {n:disk}."""

    def format_field(self, value: Any, spec: str) -> str:
        if isinstance(value, Call):
            return call_text(value)
        match spec:
            case "tower":
                return ntr("disk 1", "the tower of {count}", value)
            case "moved":
                return tr("a disk") if value is None else tr("disk {disk}", disk=value)
            case "" | ",":
                return shorten(format(value, spec), 800)
        return counted(value, spec)


def sentence(finding: Finding) -> str:
    facts = finding.facts
    if "line" in facts:
        facts = facts | {"line": tr("line {line}", line=facts["line"])}
    return fill(tr(SENTENCES[finding.kind]), facts, _SentenceFormatter().format)
