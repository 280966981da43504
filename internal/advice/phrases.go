package advice

// Advice that names another command, or that is about how flags are written.
const (
	LegendLister  = "quarry legend"
	WriteSolids   = "in a legend such as quarry legend writes; or name a --solid-layer"
	PassLegend    = "pass a legend with --legend"
	Learner       = "quarry learn"
	UseModel      = "make maps from it with quarry generate"
	UseReplay     = "use a file that quarry chase --replay wrote"
	AnalyzeNet    = "quarry net analyze shows what an edit has broken"
	AddRule       = "add --rule walk, platformer or chase, or --judge PROGRAM"
	ListedInJSON  = "more, which --json lists"
	RepeatForExit = "repeat the flag for each exit"
	FlagsOrMap    = "the flags or the map give"
	WriteCell     = "or write X,Y"
)

// Advice about a file that a map refers to, which a request of the protocol can carry with it.
const (
	PutForMap      = "put it where the map says"
	PutForTileset  = "put it where the tileset says"
	PutForProject  = "put it where the project says"
	PutForExamples = "put it back where the examples have it"
)

// Advice about settings for which the page has no control.
const (
	MoreMemory   = "allow more memory"
	RaiseBudget  = "raise the budget"
	LessSymmetry = "less symmetry"
	NoSymmetry   = "leave the symmetry out"
	MethodTable  = "use the method table"
	UseTable     = "use the table"
	UseRepair    = "use the strategy repair"
	NoStrategy   = "leave the strategy out"
	UseWindow2   = "use a window of 2"
	KeepWindow2  = "leave the window at 2"
	WidenBounds  = "widen its bounds"
	WidenABound  = "widen a bound"
	LowerBound   = "lower that bound"
	RaiseBound   = "raise that bound"
)

// Advice that the page gives by the names of its controls.
const (
	SizeOrPins  = "change the size or the pins"
	FreePins    = "move or free one of those pins"
	FreePin     = "move or free that pin"
	FreeOneCell = "free one of those cells"
	FreeCells   = "free some cells"
	FreeMore    = "free more cells"
	StartIsExit = `also tag the start "exit", in a legend with "version": 2`
	TagWayIn    = `tag a way in "exit"`
	NoWalk      = "leave out the rule walk"
)

// phrases has each face's words for the constants, and for the flags that it does not name in the usual way.
// A face that has none uses the command's.
var phrases = map[string][2]string{
	"--collect":       {Page: "“Take every collectable” in Play"},
	"--cost":          {Protocol: `"costs"`},
	"--rule":          {Protocol: "the rule", Page: "the rule"},
	"--judge-timeout": {Protocol: lacks},
	"--cell":          {Protocol: lacks},

	LegendLister:  {Protocol: `the call "read"`, Page: "Set up"},
	WriteSolids:   {Protocol: `in the "legend"; or name their layers in "solid_layers"`, Page: "or click them in Set up"},
	PassLegend:    {Protocol: `pass a legend as "legend"`, Page: "open a legend together with its maps"},
	Learner:       {Protocol: `the calls "learn" and "save_model"`, Page: lacks},
	UseModel:      {Protocol: `open it with the call "load_model"`, Page: lacks},
	UseReplay:     {Protocol: `use a file that the call "save_match" gave`, Page: "choose a file that was saved from a chase"},
	AnalyzeNet:    {Protocol: lacks, Page: lacks},
	AddRule:       {Protocol: `add "rules": [{"rule": "walk"}], or the same for platformer or chase`, Page: "choose one"},
	ListedInJSON:  {Protocol: `more, which the call "check" lists`, Page: "more"},
	RepeatForExit: {Protocol: "list each exit by itself", Page: "list each exit by itself"},
	FlagsOrMap:    {Protocol: "the list of pieces or the map gives", Page: "the pieces or the map give"},
	WriteCell:     {Protocol: `or give its cell as "at"`},

	PutForMap:      {Protocol: `give it in "files", or ` + PutForMap},
	PutForTileset:  {Protocol: `give it in "files", or ` + PutForTileset},
	PutForProject:  {Protocol: `give it in "files", or ` + PutForProject},
	PutForExamples: {Protocol: `give it in "files", or ` + PutForExamples},

	MoreMemory:   {Page: lacks},
	RaiseBudget:  {Page: lacks},
	LessSymmetry: {Page: lacks},
	NoSymmetry:   {Page: lacks},
	MethodTable:  {Page: lacks},
	UseTable:     {Page: lacks},
	UseRepair:    {Page: lacks},
	NoStrategy:   {Page: lacks},
	UseWindow2:   {Page: lacks},
	KeepWindow2:  {Page: lacks},
	WidenBounds:  {Page: lacks},
	WidenABound:  {Page: lacks},
	LowerBound:   {Page: lacks},
	RaiseBound:   {Page: lacks},

	SizeOrPins:  {Page: "change the size or the locked cells"},
	FreePins:    {Page: "unlock one of those cells"},
	FreePin:     {Page: "unlock that cell"},
	FreeOneCell: {Page: "unlock one of those cells"},
	FreeCells:   {Page: "unlock some cells"},
	FreeMore:    {Page: "select or unlock more cells"},
	StartIsExit: {Page: "also mark the start as an exit in Set up"},
	TagWayIn:    {Page: "mark a way in as an exit in Set up"},
	NoWalk:      {Page: "let a map “just look right”"},
}
