export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Room for the toolbars, which float over the diagram. */
const margin = { top: 64, bottom: 28, sides: 32 };

/** Below this scale, rows cannot be read. */
const far = 0.4;

/** Pans and zooms what it looks at within a frame. */
export class Camera {
  private x = 0;
  private y = 0;
  scale = 1;

  constructor(
    private readonly frame: Element,
    private readonly world: SVGGElement,
  ) {}

  private get view(): Rectangle {
    const { clientWidth, clientHeight } = this.frame;
    return { x: margin.sides, y: margin.top, width: Math.max(100, clientWidth - 2 * margin.sides), height: Math.max(100, clientHeight - margin.top - margin.bottom) };
  }

  get aspect(): number {
    const { width, height } = this.view;
    return width / height;
  }

  pan(across: number, down: number): void {
    this.x += across;
    this.y += down;
    this.world.setAttribute("transform", `translate(${Math.round(this.x)} ${Math.round(this.y)}) scale(${this.scale})`);
    this.world.classList.toggle("far", this.scale < far);
  }

  /** Keeps a point of the frame still; by default, its middle. */
  zoom(factor: number, x = this.frame.clientWidth / 2, y = this.frame.clientHeight / 2): void {
    const ratio = Math.min(3, Math.max(0.04, this.scale * factor)) / this.scale;
    this.scale *= ratio;
    this.pan((x - this.x) * (1 - ratio), (y - this.y) * (1 - ratio));
  }

  fit(target: Rectangle): void {
    const { view } = this;
    this.scale = Math.min(1.1, view.width / target.width, view.height / target.height);
    this.x = view.x + view.width / 2 - (target.x + target.width / 2) * this.scale;
    this.y = view.y + view.height / 2 - (target.y + target.height / 2) * this.scale;
    this.pan(0, 0);
  }

  /** Pans as little as brings the target into view. */
  reveal(target: Rectangle): void {
    const { view } = this;
    const shift = (start: number, size: number, from: number, room: number): number => Math.max(from - start, Math.min(0, from + room - start - size));
    this.pan(
      shift(this.x + target.x * this.scale, target.width * this.scale, view.x, view.width),
      shift(this.y + target.y * this.scale, target.height * this.scale, view.y, view.height),
    );
  }
}
