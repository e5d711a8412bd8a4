package main

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// canonicalise gives one spelling to values that mean the same to Kong.
func (c config) canonicalise() {
	for _, e := range c {
		delete(e, "created_at")
		delete(e, "updated_at")
		for _, field := range []string{"cert", "rsa_public_key"} {
			if pem, ok := strings.CutSuffix(e[field], `\n"`); ok {
				e[field] = pem + `"`
			}
		}
		if text, err := strconv.Unquote(e["expression"]); err == nil {
			e["expression"] = canonicalExpression(text)
		}
	}
	c.reduceWeights()
	c.rankTies()
}

// reduceWeights divides the weights of each upstream by their common factor: only their ratio counts.
func (c config) reduceWeights() {
	factors := map[string]int{}
	for _, e := range c {
		if weight, err := strconv.Atoi(e["weight"]); err == nil {
			a, b := factors[e["upstream"]], weight
			for b != 0 {
				a, b = b, a%b
			}
			factors[e["upstream"]] = a
		}
	}
	for _, e := range c {
		if weight, err := strconv.Atoi(e["weight"]); err == nil {
			e["weight"] = strconv.Itoa(weight / max(1, factors[e["upstream"]]))
		}
	}
}

var hostTerm = regexp.MustCompile(`http\.host \S+ "[^"]*"`)

// rankTies replaces the last bits of a Gateway API route's priority, which order it among
// its equals, by its place among those for the same host. Others never compete with it.
func (c config) rankTies() {
	const tieBits = 12
	type tie struct {
		rank uint64
		host string
	}
	priority := func(name string) uint64 {
		n, _ := strconv.ParseUint(c[name]["priority"], 10, 64)
		return n
	}
	places := map[tie]int{}
	for _, name := range slices.SortedFunc(maps.Keys(c), func(a, b string) int { return cmp.Or(cmp.Compare(priority(b), priority(a)), cmp.Compare(a, b)) }) {
		if n := priority(name); n > 0 && (strings.HasPrefix(name, "route httproute.") || strings.HasPrefix(name, "route grpcroute.")) {
			t := tie{n >> tieBits, hostTerm.FindString(c[name]["expression"])}
			places[t]++
			c[name]["priority"] = fmt.Sprintf("%d, place %d", t.rank, places[t])
		}
	}
}

var expressionToken = regexp.MustCompile(`r#".*?"#|"(?:[^"\\]|\\.)*"|&&|\|\||!=|[()!]|[^\s()"]+`)

// canonicalExpression multiplies a router expression out into sorted alternatives of sorted
// tests, so that order, brackets and the quoting of strings make no difference.
func canonicalExpression(text string) string {
	p := parser{expressionToken.FindAllString(text, -1)}
	alternatives := p.and()
	if len(p.tokens) > 0 {
		return text
	}
	return alternatives.String()
}

// alternatives match if all the tests of any one do.
type alternatives [][]string

func (a alternatives) String() string {
	var texts []string
	for _, tests := range a {
		texts = append(texts, strings.Join(slices.Compact(slices.Sorted(slices.Values(tests))), " && "))
	}
	slices.Sort(texts)
	return strings.Join(slices.Compact(texts), " OR ")
}

type parser struct{ tokens []string }

func (p *parser) take(token string) bool {
	found := len(p.tokens) > 0 && p.tokens[0] == token
	if found {
		p.tokens = p.tokens[1:]
	}
	return found
}

// and is the outer level: in Kong's language, unlike most, || binds tighter.
func (p *parser) and() alternatives {
	left := p.or()
	for p.take("&&") {
		var product alternatives
		for _, right := range p.or() {
			for _, tests := range left {
				product = append(product, slices.Concat(tests, right))
			}
		}
		left = product
	}
	return left
}

func (p *parser) or() alternatives {
	all := p.term()
	for p.take("||") {
		all = append(all, p.term()...)
	}
	return all
}

func (p *parser) term() alternatives {
	if p.take("!") {
		return alternatives{{"!(" + p.term().String() + ")"}}
	}
	if p.take("(") {
		defer p.take(")")
		return p.and()
	}
	var words []string
	for depth := 0; len(p.tokens) > 0; p.tokens = p.tokens[1:] {
		word := p.tokens[0]
		switch {
		case word == "&&", word == "||", word == ")" && depth == 0:
			return alternatives{{strings.Join(words, " ")}}
		case word == "(": // A function, as in lower(http.host).
			depth++
		case word == ")":
			depth--
		case strings.HasPrefix(word, `r#"`):
			word = strconv.Quote(word[len(`r#"`) : len(word)-len(`"#`)])
		}
		words = append(words, word)
	}
	return alternatives{{strings.Join(words, " ")}}
}
