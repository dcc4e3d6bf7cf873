package io.hopscd.hop.gui.viewer;

import java.util.List;

/**
 * A history as plain shapes, for the screen and for SVG alike.
 *
 * @param left the width of the lanes' names
 * @param layers in the order of painting
 */
public record Picture(int width, int height, int left, int top, List<Layer> layers) {
  /** Shapes that scroll together. Names and the axis stay in view by not scrolling one way. */
  public record Layer(List<Shape> shapes, boolean scrollsAcross, boolean scrollsDown) {}

  public <S extends Shape> List<S> all(Class<S> type) {
    return layers.stream()
        .flatMap(layer -> layer.shapes().stream())
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
  }
}
