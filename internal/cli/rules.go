package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/rulebook"
)

// ruleFlags choose the rules and adjust them.
type ruleFlags struct {
	names      []string
	walk       walkRuleFlags
	platformer platformerRuleFlags
	chase      chaseRuleFlags
	judge      judgeFlags

	set    *pflag.FlagSet
	ruleOf map[string]string // the rule that each flag adjusts
}

// oneRuleFlags are the flags that adjust one rule.
type oneRuleFlags interface {
	register(f *pflag.FlagSet)
	rule() (api.Rule, error)
}

// ruleNames lists the rules in the order of their flags in --help.
var ruleNames = []string{"walk", "platformer", "chase"}

// flagsOf returns the flags of a rule, or nil if there is no such rule.
func (r *ruleFlags) flagsOf(name string) oneRuleFlags {
	return map[string]oneRuleFlags{"walk": &r.walk, "platformer": &r.platformer, "chase": &r.chase}[name]
}

func (r *ruleFlags) register(cmd *cobra.Command, help string) {
	r.set = cmd.Flags()
	r.set.StringSliceVar(&r.names, "rule", nil, help+": walk, platformer or chase; may be repeated")
	r.ruleOf = map[string]string{}
	for _, name := range ruleNames {
		own := pflag.NewFlagSet(name, pflag.ContinueOnError)
		own.SortFlags = false
		r.flagsOf(name).register(own)
		own.VisitAll(func(f *pflag.Flag) { r.ruleOf[f.Name] = name })
		r.set.AddFlagSet(own)
	}
	r.judge.register(cmd)
}

// rules returns the chosen rules with their settings.
func (r *ruleFlags) rules() (api.Rules, error) {
	if _, err := rulebook.Named(r.names...); err != nil {
		return nil, err
	}
	var rules api.Rules
	for _, name := range ruleNames {
		if !r.chosen(name) {
			continue
		}
		rule, err := r.flagsOf(name).rule()
		if err != nil {
			return nil, err
		}
		rules = append(rules, rule)
	}
	return append(rules, r.judge.rules()...), r.checkAllUsed()
}

func (r *ruleFlags) chosen(rule string) bool {
	return slices.ContainsFunc(r.names, func(name string) bool { return strings.EqualFold(name, rule) })
}

// checkAllUsed refuses a flag of a rule that was not chosen.
func (r *ruleFlags) checkAllUsed() (err error) {
	r.set.Visit(func(f *pflag.Flag) {
		rule := r.ruleOf[f.Name]
		if rule != "" && !r.chosen(rule) {
			err = usage(fmt.Sprintf("add --rule %s, or leave it out", rule), "--%s has no effect on these rules", f.Name)
		}
	})
	return err
}

// book returns the chosen rules as a book.
func (r *ruleFlags) book(purpose api.Purpose) (*rulebook.Book, error) {
	rules, err := r.rules()
	if err != nil {
		return nil, err
	}
	return rules.Book(purpose)
}

// A rangeFlag is a range of numbers, or nil if it is not given.
type rangeFlag struct{ value *api.Range }

func (*rangeFlag) Type() string { return "RANGE" }

func (r *rangeFlag) String() string {
	if r.value == nil {
		return ""
	}
	return fmt.Sprint(r.value.Range, r.value.Single)
}

func (r *rangeFlag) Set(text string) (err error) {
	r.value, err = api.ParseRange(text)
	return err
}
