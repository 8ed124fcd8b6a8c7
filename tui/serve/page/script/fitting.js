// What can be put right only once the page has been laid out.

const SCALES = [1, 0.9, 0.8, 0.7, 0.6, 0.5];

/** Nobody scrolls a television, so a crowded table is drawn smaller. */
export function fitTelevision() {
  const panel = document.querySelector(".spectator #play");
  if (!panel) return;
  for (const scale of SCALES) {
    document.documentElement.style.setProperty("--fit", scale);
    if (panel.scrollHeight <= panel.clientHeight) return;
  }
}

export function centerTheActor() {
  const token = document.querySelector(".token.acting");
  if (!token) return;
  const order = token.parentElement;
  order.scrollLeft = token.offsetLeft - order.offsetLeft - (order.clientWidth - token.clientWidth) / 2;
}

/** Ask again for the pictures that failed while the table was out of reach. */
export function retryPictures() {
  for (const image of document.images) {
    if (image.complete && image.naturalWidth === 0) image.setAttribute("src", image.getAttribute("src"));
  }
}
