package io.hopscd.hop.gui.viewer;

/** What a colour is for, with its value on a light and on a dark background. */
public enum ThemeColor {
  BACKGROUND(0xffffff, 0x1f2329),
  TEXT(0x1c2733, 0xe8ecf1),
  MUTED(0x5b6875, 0xa2adba),
  BORDER(0xdde3ea, 0x3a424d),
  ACCENT(0x1f62a8, 0x74b2f2),
  VERSION(0xcfe2f6, 0x2c4a6b),
  VALUE(0xe3f1ec, 0x25403b),
  OTHER_VALUE(0xbfe0d5, 0x2f5d53),
  NEW(0x2e8b64, 0x6fd0a4),
  LATE(0xa85400, 0xffb454),
  CORRECTION(0x7a3db8, 0xcba3f7),
  DELETE(0xbe2530, 0xff8d8d),
  DELETED(0xfceaea, 0x45292d);

  private final int light;
  private final int dark;

  ThemeColor(int light, int dark) {
    this.light = light;
    this.dark = dark;
  }

  public int rgb(boolean darkMode) {
    return darkMode ? dark : light;
  }
}
