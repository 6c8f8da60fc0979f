const manners =
  "Bold Brisk Calm Clever Daring Eager Gentle Jolly Keen Lucky Merry Nimble Patient Quiet Swift Witty";
const animals =
  "Badger Crane Falcon Finch Fox Gecko Hare Heron Lynx Marten Otter Owl Panda Puffin Robin Wren";

function pick(words: string) {
  const list = words.split(" ");
  return list[Math.floor(Math.random() * list.length)];
}

export const friendlyName = () => `${pick(manners)} ${pick(animals)}`;

/** Whether a name is one of ours, which friends would not recognise. */
export function isFriendlyName(name: string) {
  const [manner = "", animal = "", ...rest] = name.split(" ");
  return rest.length === 0 && manners.split(" ").includes(manner) && animals.split(" ").includes(animal);
}
