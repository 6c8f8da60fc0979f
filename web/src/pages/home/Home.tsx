import { Page } from "../../ui/Page";

export function Home() {
  return (
    <Page>
      <h1>Spider Race</h1>
    </Page>
  );
}
