package doctor

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/slack"
)

const (
	needsBotToken = "it needs the bot token"
	reachSlack    = "Check that this machine can reach Slack, or the address in SLACK_API_URL."
	makeAppToken  = "Under Basic Information, generate an app-level token with the scope connections:write, and set SLACK_APP_TOKEN to it."
)

func (e *exam) botToken(ctx context.Context) *slack.Client {
	const name = "bot token"
	if !strings.HasPrefix(strings.TrimPrefix(e.Slack.BotToken, "xoxe."), "xoxb-") {
		e.fail(name, errors.New("SLACK_BOT_TOKEN does not hold an xoxb- token"),
			"Install the app, and set SLACK_BOT_TOKEN to the Bot User OAuth Token under OAuth & Permissions.")
		return nil
	}
	client, err := slack.NewClient(ctx, e.Slack, nil)
	if err != nil {
		e.fail(name, err, reachSlack)
		return nil
	}
	e.pass(name, "it is for team %s", client.Team())
	return client
}

// deliveries checks the transport that serve would choose.
func (e *exam) deliveries(ctx context.Context) {
	const name = "app token"
	switch {
	case e.Slack.AppToken == "" && e.Slack.SigningSecret != "":
		e.skip("signing secret", "it is set, but only a delivery can prove it: start serve, and verify the Request URL under Event Subscriptions")
		return
	case e.Slack.AppToken == "":
		e.fail(name, errors.New("neither SLACK_APP_TOKEN nor SLACK_SIGNING_SECRET is set"), makeAppToken)
		return
	}
	switch others, err := slack.OtherSockets(ctx, e.Slack); {
	case errors.As(err, new(*slack.SetupError)):
		e.note(name, Failed, errors.Unwrap(err).Error(), makeAppToken)
	case err != nil:
		e.fail(name, err, reachSlack)
	case others > 0:
		e.note(name, Warning, fmt.Sprintf("ANOTHER PROCESS IS CONNECTED as this app (other sockets: %d), and Slack sends each event to only one", others),
			"Stop it, unless it is your own serve. A second installation needs a Slack app of its own.")
	default:
		e.pass(name, "Socket Mode connects, and nothing else is connected")
	}
}

func (e *exam) scopes(client *slack.Client) {
	const name = "OAuth scopes"
	switch {
	case client == nil:
		e.skip(name, needsBotToken)
	case len(client.Scopes()) == 0:
		e.skip(name, "the server does not list them")
	case len(client.MissingScopes()) > 0:
		e.fail(name, fmt.Errorf("the bot token lacks %s", strings.Join(client.MissingScopes(), ", ")),
			"Add them under OAuth & Permissions, and reinstall the app.")
	default:
		e.pass(name, "the bot token has all %d", len(slack.BotScopes()))
	}
}

func (e *exam) events(ctx context.Context, client *slack.Client) {
	const name = "event subscriptions"
	const makeToken = "an app configuration token from api.slack.com/apps, which lasts 12 hours"
	const paste = "Paste the output of threadrev slack manifest under App Manifest, and save it."
	if client == nil {
		e.skip(name, needsBotToken)
		return
	}
	if e.Slack.ConfigToken == "" {
		e.skip(name, "Slack shows them only if SLACK_CONFIG_TOKEN holds "+makeToken+". The app needs "+strings.Join(slack.BotEvents(), ", "))
		return
	}
	switch missing, err := client.MissingEvents(ctx); {
	case err != nil:
		e.fail(name, err, "Set SLACK_CONFIG_TOKEN to "+makeToken+".")
	case len(missing) == 1 && missing[0] == slack.HomeEvent:
		e.note(name, Warning, "the app does not subscribe to "+slack.HomeEvent+", so it has no Home tab", paste)
	case len(missing) > 0:
		e.fail(name, fmt.Errorf("the app does not subscribe to %s", strings.Join(missing, ", ")), paste)
	default:
		e.pass(name, "the app has all %d", len(slack.BotEvents()))
	}
}
