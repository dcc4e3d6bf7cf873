package io.hopscd.hop.gui.template;

import io.hopscd.hop.base.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.apache.hop.core.exception.HopException;
import org.apache.hop.core.vfs.HopVfs;
import org.apache.hop.core.xml.XmlHandler;
import org.apache.hop.pipeline.PipelineMeta;

/** Saves a new pipeline. */
public final class PipelineFile {
  private PipelineFile() {}

  /** Returns the file's name, which gets a number where the pipeline's own is taken. */
  public static String write(Context context, String folder, PipelineMeta pipeline)
      throws HopException {
    String stem = context.resolve(folder).replaceFirst("[/\\\\]$", "") + "/" + pipeline.getName();
    String file = stem + ".hpl";
    for (int number = 2; HopVfs.fileExists(file); number++) {
      file = stem + "_" + number + ".hpl";
    }
    String xml = XmlHandler.getXmlHeader() + pipeline.getXml(context.variables());
    try (OutputStream out = HopVfs.getOutputStream(file, false)) {
      out.write(xml.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new HopException("Cannot write " + file, e);
    }
    return file;
  }
}
