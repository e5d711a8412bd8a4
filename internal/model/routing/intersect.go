package routing

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// commonText is the outcome of the search for a text that two regexes match. If neither flag is set, nothing is known.
type commonText struct {
	text              string
	found, impossible bool
	// steps is a measure of the work that the search took.
	steps int
}

// maxStates keeps the search short for two long regexes.
const maxStates = 5000

// alphabet has the characters that a text is made of, besides those in the regexes. The first that fits is taken.
const alphabet = "x1abcdefghijklmnopqrstuvwyz023456789/-._~ABCDEFGHIJKLMNOPQRSTUVWXYZ!$&'()*+,;=:@%"

// pairState is where two regexes stand after the same text.
type pairState struct {
	at [2]uint32
	// started means that the text is not empty, and ended that nothing may follow.
	started, ended bool
}

// intersect runs the programs of two regexes side by side, breadth first, until both have matched a text with a certain start.
func intersect(a, b, start string) (common commonText) {
	var programs [2]*syntax.Prog
	common.steps = len(a) + len(b)
	for i, regex := range [...]string{a, b} {
		parsed, err := syntax.Parse("(?s:.*?)(?:"+regex+")(?s:.*)", syntax.Perl)
		if err != nil {
			return common
		}
		programs[i], _ = syntax.Compile(parsed.Simplify()) // It cannot fail.
		common.steps += len(programs[i].Inst)
	}

	first := pairState{at: [2]uint32{uint32(programs[0].Start), uint32(programs[1].Start)}}
	queue, texts := []pairState{first}, map[pairState]string{first: ""}
	for ; len(queue) > 0 && len(texts) < maxStates; queue = queue[1:] {
		state := queue[0]
		common.steps++
		reach := func(next pairState, more string) {
			if _, seen := texts[next]; !seen {
				texts[next], queue = texts[state]+more, append(queue, next)
			}
		}
		own, theirs := &programs[0].Inst[state.at[0]], &programs[1].Inst[state.at[1]]
		switch {
		case !readsOrEnds(own):
			state.skip(0, own, reach)
		case !readsOrEnds(theirs):
			state.skip(1, theirs, reach)
		case own.Op == syntax.InstMatch && theirs.Op == syntax.InstMatch && (state.started || start == ""):
			// The search has let every word boundary pass.
			common.text = texts[state]
			common.found = finds(a, common.text) && finds(b, common.text)
			return common
		case own.Op != syntax.InstMatch && theirs.Op != syntax.InstMatch && !state.ended:
			choices := alphabet + string(own.Rune) + string(theirs.Rune)
			if !state.started && start != "" {
				choices = start
			}
			if i := strings.IndexFunc(choices, func(r rune) bool { return reads(own, r) && reads(theirs, r) }); i >= 0 {
				reach(pairState{at: [2]uint32{own.Out, theirs.Out}, started: true}, string([]rune(choices[i:])[0]))
			}
		}
	}
	common.impossible = len(queue) == 0
	return common
}

func finds(regex, text string) bool {
	found, _ := regexp.MatchString(regex, text)
	return found
}

// skip follows an instruction of one program that reads nothing.
func (s pairState) skip(program int, inst *syntax.Inst, reach func(pairState, string)) {
	assertion := syntax.EmptyOp(0)
	if inst.Op == syntax.InstEmptyWidth {
		assertion = syntax.EmptyOp(inst.Arg)
	}
	if inst.Op == syntax.InstFail || s.started && assertion&(syntax.EmptyBeginText|syntax.EmptyBeginLine) != 0 {
		return
	}
	s.ended = s.ended || assertion&(syntax.EmptyEndText|syntax.EmptyEndLine) != 0
	s.at[program] = inst.Out
	reach(s, "")
	if inst.Op == syntax.InstAlt || inst.Op == syntax.InstAltMatch {
		s.at[program] = inst.Arg
		reach(s, "")
	}
}

func readsOrEnds(inst *syntax.Inst) bool {
	return slices.Contains([]syntax.InstOp{
		syntax.InstMatch, syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL,
	}, inst.Op)
}

func reads(inst *syntax.Inst, r rune) bool { return r > ' ' && inst.MatchRune(r) }
