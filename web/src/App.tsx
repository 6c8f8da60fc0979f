import type { ComponentChildren, ComponentType } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { LocationProvider, lazy, Route, Router } from "preact-iso";
import { NotFound } from "./pages/NotFound";
import { NamePrompt } from "./player/NamePrompt";
import { Button } from "./ui/Button";
import { Mark } from "./ui/Icon";
import { Notice } from "./ui/Notice";
import { Page } from "./ui/Page";
import { Toasts } from "./ui/toast";
import { LobbyMemory } from "./ui/WayBack";

/** A page whose code loads when it is first opened. Its props are the parameters of its path. */
function page<Props>(load: () => Promise<ComponentType<Props>>) {
  return lazy(() => load().catch((): ComponentType<Props> => NotLoaded));
}

const Home = page(async () => (await import("./pages/home/Home")).Home);
const LobbyPage = page(async () => (await import("./pages/lobby/LobbyPage")).LobbyPage);
const WatchPage = page(async () => (await import("./pages/watch/WatchPage")).WatchPage);
const Overlay = page(async () => (await import("./pages/watch/Overlay")).Overlay);
const HowToPlay = page(async () => (await import("./pages/how/HowToPlay")).HowToPlay);
const Leaderboards = page(async () => (await import("./pages/boards/Leaderboards")).Leaderboards);
const Lobbies = page(async () => (await import("./pages/lobbies/Lobbies")).Lobbies);
const Daily = page(async () => (await import("./pages/daily/Daily")).Daily);
const RacePage = page(async () => (await import("./pages/race/RacePage")).RacePage);
const Challenge = page(async () => (await import("./pages/race/Challenge")).Challenge);
const Profile = page(async () => (await import("./pages/profile/Profile")).Profile);
const Account = page(async () => (await import("./pages/account/Account")).Account);
const SignIn = page(async () => (await import("./pages/account/SignIn")).SignIn);

export function App() {
  return (
    <LocationProvider>
      <Guard>
        <Router onRouteChange={focusPage}>
          <Route path="/" component={Home} />
          <Route path="/l/:code" component={LobbyPage} />
          <Route path="/watch/:watchId" component={WatchPage} />
          <Route path="/watch/:watchId/overlay" component={Overlay} />
          <Route path="/how-to-play" component={HowToPlay} />
          <Route path="/leaderboards" component={Leaderboards} />
          <Route path="/lobbies" component={Lobbies} />
          <Route path="/daily/:day?" component={Daily} />
          <Route path="/races/:id" component={RacePage} />
          <Route path="/races/:id/challenge/:player" component={Challenge} />
          <Route path="/players/:id" component={Profile} />
          <Route path="/account" component={Account} />
          <Route path="/signin" component={SignIn} />
          <Route default component={NotFound} />
        </Router>
      </Guard>
      <LobbyMemory />
      <NamePrompt />
      <Toasts />
    </LocationProvider>
  );
}

/** Starts a screen reader at the top of the new page, unless the page has placed the focus itself. */
function focusPage() {
  if (document.activeElement === document.body)
    document.getElementById("main")?.focus({ preventScroll: true });
}

function NotLoaded() {
  return (
    <Page title="This page did not load">
      <Notice
        title="This page did not load"
        text="Your connection dropped, or Spider Race has just been updated."
      >
        <Button kind="primary" onClick={() => location.reload()}>
          Reload
        </Button>
      </Notice>
    </Page>
  );
}

/** Stands in for a page that has thrown. Its links load afresh, because the router is gone. */
function Guard({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary((thrown) => reportError(thrown));
  if (!error) return <>{children}</>;
  return (
    <main class="notice">
      <Mark />
      <h1>Something went wrong</h1>
      <p role="alert">This page could not be shown. Any game you were playing is safe on the server.</p>
      <div class="row">
        <Button kind="primary" onClick={() => location.reload()}>
          Reload
        </Button>
        <Button onClick={() => location.assign("/")}>Go to the home page</Button>
      </div>
    </main>
  );
}
