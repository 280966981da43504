package cli

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/web"
)

func (a *app) workshopCommand() *cobra.Command {
	var port uint16
	cmd := &cobra.Command{
		Use:   "workshop [MAP...]",
		Short: "Paint, reroll and play maps in the browser",
		Long: `Serve the workshop on this machine, until interrupted. It opens on the built-in examples,
or on yours, which it follows as you save them. It writes no file but the --legend,
when you save that.`,
		Example: "  quarry workshop\n  quarry workshop examples/dungeon --legend examples/dungeon/legend.json --port 8080",
		RunE:    func(cmd *cobra.Command, args []string) error { return a.workshop(cmd, args, port) },
	}
	cmd.Flags().Uint16Var(&port, "port", 0, "listen on port `N` (default: 7827, or any that is free)")
	a.commonFlags(cmd)
	hideFlags(cmd, "seed", "shard", "force")
	return cmd
}

// usualPort is tried first, since a browser keeps unsaved work by the page's address.
const usualPort = 7827

func (a *app) workshop(cmd *cobra.Command, args []string, port uint16) (err error) {
	o := web.Options{Paths: args, LegendFile: a.legendFile, Jobs: a.jobs}
	a.legendFile = "" // the server reads it, if it is there
	if o.Read, err = a.mapOptions(); err != nil {
		return err
	}
	handler, err := web.New(o)
	if err != nil {
		return err
	}
	listen := func(port uint16) (net.Listener, error) { return net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)) }
	var listener net.Listener
	if !cmd.Flags().Changed("port") {
		listener, _ = listen(usualPort) // any other will do
	}
	if listener == nil {
		if listener, err = listen(port); err != nil {
			return usage("give another --port", "%v", err)
		}
	}
	ctx := cmd.Context()
	go handler.Prepare(ctx)
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	context.AfterFunc(ctx, func() { _ = server.Close() }) // Serve then returns
	url := fmt.Sprintf("http://%v/", listener.Addr())
	if err := a.result(map[string]string{"url": url}, "the workshop is at "+url+"; press Ctrl-C to close it"); err != nil {
		return err
	}
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}
