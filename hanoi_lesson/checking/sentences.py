"""Every sentence of a verdict.

Each is whole, with named blanks, and points at a mistake without correcting it.
"""

from string import Formatter
from types import CodeType
from typing import Any

from ..messages import counted, fill, ntr, tr, translatable
from ..tracing.records import Call
from ..tracing.source import line_text
from ..tracing.values import short_repr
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
    "one disk works": translatable("One disk works."),
    "smaller towers work": translatable("Up to {n} disks, it works."),
    "for these pegs": translatable(
        "This is for {call:call}: it must work between any pegs. Look for a letter in quotes, where"
        " a parameter belongs."
    ),
    "ignores its pegs": translatable(
        "With {n:disk}, it makes the same moves when it is given the pegs in another order. It must"
        " use the pegs that it is given."
    ),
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
    "roles by name": translatable(
        "That call is given the same pegs, in the same order, as its caller. Python matches"
        " arguments to parameters by position. So to change the roles, change the order."
    ),
    "letters for roles": translatable(
        "A letter in quotes is the same peg in every call. Each call has its own roles, so use the"
        " parameters."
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
        " {disk:moved} from {source} to {target}. Compare it with this call's own arguments."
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
    "moves nothing": translatable(
        "{call:call} never moves its disk. Find the line that should move it, and check that it"
        " runs."
    ),
    "ends early": translatable(
        "In {call:call}, the next job was to bring {size:tower} from {start} to {goal}, but the"
        " call ends at {line}. So that job is never done."
    ),
    "makes that move": translatable("The first move to go wrong comes from {line}."),
    # Runs that did not finish. The first of a pair is for a solver, the second for an example.
    "with disks": translatable("With {n:disk}, it does not finish."),
    "for example": translatable("{example} does not finish."),
    "cut off with disks": translatable("With {n:disk}, it was stopped before it finished."),
    "cut off example": translatable("{example} was stopped before it finished."),
    "crashed": translatable("{call:call} crashed. {error}"),
    "other parameters": translatable(
        "The check calls {example}, but the def line does not take {count:value}. Keep the"
        " parameters that were given."
    ),
    "unknown name": translatable(
        "Check the spelling of that name. If another cell defines it, run that cell."
    ),
    "outdated": translatable(
        "The cell that defines {name} had an error. So this result is for the version before it."
    ),
    "within": translatable("That happened while {call:call} was running."),
    "asked for input": translatable(
        "{call:call} waits for input(). A check cannot type: use the function's parameters."
    ),
    "exited": translatable("{call:call} ends the whole program. Only this call was meant to end."),
    "endless calls": translatable("The calls never end: {calls:calls}, and so on."),
    "too deep": translatable(
        "It was stopped {depth:,} calls deep: {calls:calls}, and so on. It may have no end, or be"
        " too deep to follow."
    ),
    "endless loop": translatable("It never ends: {call:call} repeats a loop for ever."),
    "too many calls": translatable(
        "It was stopped after {count:call}. It may be working out the same answer again and again."
    ),
    "too large": translatable("{call:call} asks for a value that is too large to work out."),
    "too long": translatable(
        "{call:call} was still running when it was stopped. It may be stuck, or just too long to"
        " follow."
    ),
    "crashed generator": translatable(
        "Making the moves raised {error}. To see where, give check the function itself."
    ),
    # The classic mistakes
    "crash line": translatable("It happened at {line}."),
    "crashed near": translatable(
        "Python stopped at line {number} of {name}. The mistake may be there, or in a line that ran"
        " before it."
    ),
    "too few values": translatable(
        "On {line}, {name} is given too few values. It takes these: {name}({parameters})."
    ),
    "too many values": translatable(
        "On {line}, {name} is given too many values. It takes these: {name}({parameters})."
    ),
    "hidden function": translatable(
        "In this function, {name} is a variable. So it no longer means Python's own {name}. Give"
        " the variable another name."
    ),
    "does not shrink": translatable(
        "The problem never gets smaller: on {line}, {call:call} calls {child:call}. Each call must"
        " come nearer to the base case."
    ),
    "dropped result": translatable(
        "The recursive call on {line} returns a result, but that result is not used."
    ),
    "forgot return": translatable(
        "{call:call} works out a value on {line}, but does not return it. A call that ends without"
        " a return gives None."
    ),
    "bare return": translatable(
        "{call:call} returns on {line}, but with no value, so it gives None. A return needs a value"
        " after it."
    ),
    "no return at all": translatable(
        "This call gets to its end without a return, so it gives None, which is Python's value for"
        " nothing."
    ),
    "returns in a loop": translatable(
        "The return on {line} is inside the loop. So it ends the call at the first item, and is"
        " never reached if there is none. To return when the loop has ended, put the return after"
        " the loop."
    ),
    "no return after": translatable(
        "After {line}, {call:call} ends without a return. So it gives None."
    ),
    "returns too soon": translatable(
        "The return on {line} ends the call. So the lines below it never run."
    ),
    "never runs": translatable(
        "Python never gets to {line}, because the return above it ends the call."
    ),
    "prints, not returns": translatable(
        "{call:call} prints its answer on {line}, in place of returning it. Printing shows a value;"
        " only return hands it to the caller."
    ),
    "stuck loop": translatable(
        "Nothing changes the test of the loop on {line}. A while repeats. To decide once, use if."
    ),
    "idle line": translatable("Nothing happens on {line}. What belongs there?"),
    # Which part is right, and which is wrong
    "recursive case right": translatable(
        "Your recursive case is right: given right answers from its smaller calls, it was right"
        " for every larger input."
    ),
    "base case right": translatable("Your base case is right for {call:call}."),
    "in the base case": translatable("The mistake is in the base case."),
    "in the recursive case": translatable("The mistake is in the recursive case."),
    "in both parts": translatable(
        "The base case and the recursive case both have a mistake. Repair the base case first."
    ),
    "no base case": translatable(
        "There is no base case that stops {call:call}. Which problem is so small that it needs no"
        " call? Test for it first."
    ),
    "misses, and calls": translatable(
        "The base case misses {call:call}, which goes on to call {child:call}."
    ),
    "misses": translatable(
        "The base case misses {call:call}, which goes on to the lines for larger problems."
    ),
    "base case test": translatable(
        "Look at the test on {line}. Which is the smallest problem of this task?"
    ),
    "base case too late": translatable(
        "The test on {line} comes too late: {call:call} never gets to it. The base case must be"
        " tested first."
    ),
    "base case too soon": translatable(
        "{call:call} takes the base case, because of the test on {line}. Is that base case right"
        " for this call?"
    ),
    "base case wrong": translatable(
        "The base case returns the wrong thing: on {line}, {call:call} returns {result}."
    ),
    "base case does wrong": translatable(
        "Look at what the base case does on {line}. What should {call:call} do?"
    ),
    "base case empty": translatable(
        "When the test on {line} is false, nothing more runs, so {call:call} returns None. That is"
        " the base case. What should it return?"
    ),
    "base case goes on": translatable(
        "After {line}, {call:call} goes on to a recursive call. A base case must end its call."
    ),
    "returns early": translatable(
        "{call:call} returns on {line}, before it has dealt with the rest of the problem."
    ),
    "see hint": translatable("See {titles} below."),
    # What changing one line showed
    "change": translatable(
        "Look at {line}. A change to that line alone makes it right for every input that was tried."
    ),
    "several lines": translatable(
        "It can be repaired in more than one way. A change to any one of these lines is enough."
    ),
    "look at": translatable("Look at {line}."),
    "other function": translatable("Look at {line}. It calls another function, and not itself."),
    "quotes": translatable(
        "Look at the quotes on {line}. What stands in quotes is just text, and is the same in every"
        " call."
    ),
    "missing f": translatable(
        "Look at {line}. Names in {{braces}} are filled in only if the string has an f before its"
        " quote."
    ),
    "while": translatable("Look at {line}. A while repeats. To choose a base case once, use if."),
    "prints a call": translatable(
        "Look at {line}. It prints what a call returns. If that call does its own printing, it"
        " needs no print around it."
    ),
    "indentation": translatable("Look at how far {line} is indented. It is in the wrong block."),
    "no return": translatable(
        "Look at {line}. The call goes on after that line, or does not return its value."
    ),
    # Examples and answers
    "gives": translatable("{example} returned {got}. It should return {expected}."),
    "prints": translatable("{example} printed {got}. It should print {expected}."),
    "prints nothing": translatable("{example} printed nothing. It should print {expected}."),
    "prints too much": translatable("{example} printed {got}. It should print nothing."),
    "should give": translatable("{example} should return {expected}."),
    "should print": translatable("{example} should print {expected}."),
    "should be silent": translatable("{example} should print nothing."),
    "call rightly gave": translatable("Its call {example} returned {got}, which is right."),
    "call rightly printed": translatable("Its call {example} printed {got}, which is right."),
    "call rightly silent": translatable("Its call {example} printed nothing, which is right."),
    "call gave": translatable("Its call {example} returned {got}."),
    "call printed": translatable("Its call {example} printed {got}."),
    "call silent": translatable("Its call {example} printed nothing."),
    "wrong too": translatable("This call is wrong too:"),
    "negative call": translatable(
        "The call {call:call} is outside the task: it is given a number below 0."
    ),
    "float call": translatable(
        "The call {call:call} is outside the task: it is given a float, where a whole number"
        " belongs. Dividing with / always gives a float."
    ),
    "prints too soon": translatable(
        "It prints the right things, but in the wrong order. A print above the recursive call runs"
        " before all the smaller calls. A print below it runs after they have all ended."
    ),
    "prints in wrong order": translatable(
        "It prints the right things, but in the wrong order. A recursive call prints all of its"
        " lines before the line below it runs."
    ),
    "prints only going down": translatable(
        "It prints only on the way down to the base case. The base case ends only its own call."
        " Each waiting call then goes on, and can print again."
    ),
    "only the base value": translatable(
        "Every call returns the value of the base case, unchanged. The base case ends only its own"
        " call. Each waiting call must still do its own part."
    ),
    "one level only": translatable(
        "It does one step only. It makes no recursive call for the rest of the problem."
    ),
    "look alike": translatable("They look alike here, but differ further inside."),
    "text, not value": translatable("{got} has quotes, so it is text. Leave out the quotes."),
    "differ at": translatable("They first differ at position {index}, counting from 0."),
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
        "The answers are right, but no input gets as far as a recursive call. If it remembers"
        " earlier answers, run its cell again first."
    ),
    "keeps state": translatable(
        "Each input is right alone, but after the others {example} is wrong. It keeps something"
        " from one call to the next, in a default argument or a global."
    ),
    "varies": translatable(
        "With {n} disks it went wrong, and then right when it was run again in the same way. It may"
        " depend on chance, or on the clock."
    ),
    "remembered": translatable(
        "It looks up answers that were stored before this check, perhaps by an earlier version. Run"
        " the cell that makes its dictionary again, and then this one."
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
    "hint": "{text}",
    # What cannot be judged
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


def call_text(call: Call) -> str:
    values = (
        short_repr(value) for name, value in call.arguments.items() if name not in ("self", "cls")
    )
    name = tr("the function") if call.name == "<lambda>" else call.name
    return f"{name}({', '.join(values)})"


class _SentenceFormatter(Formatter):
    """Fills blanks. A noun after the colon is counted, as in {n:disk}."""

    def format_field(self, value: Any, spec: str) -> str:
        if isinstance(value, Call):
            return call_text(value)
        match spec:
            case "calls":
                return ", ".join(map(call_text, value))
            case "tower":
                return ntr("disk 1", "the tower of {count}", value)
            case "moved":
                return tr("a disk") if value is None else tr("disk {disk}", disk=value)
            case "" | ",":
                return shorten(format(value, spec), 400)
        return counted(value, spec)


def sentence(finding: Finding, home: CodeType | None = None) -> str:
    """The finding in words, over its line's text.

    A line outside the cell of `home` comes with its function's name.
    """
    wording = tr(SENTENCES[finding.kind])
    formatter = _SentenceFormatter().format
    if finding.place is None:
        return fill(wording, finding.facts, formatter)
    code, number = finding.place
    at_home = (
        home
        and code.co_filename == home.co_filename
        and code.co_qualname.startswith(home.co_qualname)
    )
    line = tr("line {line}", line=number)
    if not (at_home or code.co_name.startswith("<")):
        line = tr("line {line} of {name}", line=number, name=code.co_name)
    text = line_text(code, number).strip()
    quoted = f"\n    {number}  {shorten(text, 100)}" if text else ""
    return fill(wording, finding.facts | {"line": line}, formatter) + quoted
