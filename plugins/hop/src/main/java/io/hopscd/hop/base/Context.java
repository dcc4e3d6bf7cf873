package io.hopscd.hop.base;

import static java.util.Objects.requireNonNullElse;

import io.hopscd.timeline.HistoryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hop.core.exception.HopTransformException;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.metadata.api.IHopMetadataProvider;
import org.apache.hop.pipeline.PipelineHopMeta;
import org.apache.hop.pipeline.PipelineMeta;
import org.apache.hop.pipeline.transform.TransformMeta;
import org.jspecify.annotations.Nullable;

/** A transform's place in its pipeline, at design time or in a run. */
public record Context(
    PipelineMeta pipeline,
    TransformMeta transform,
    IVariables variables,
    IHopMetadataProvider metadata) {

  /** A setting with its variables replaced; empty for none. */
  public String resolve(@Nullable String setting) {
    return setting == null || setting.isEmpty() ? "" : variables.resolve(setting);
  }

  /** The settings that are not empty, resolved. */
  public List<String> resolveAll(List<String> settings) {
    return settings.stream().map(this::resolve).filter(text -> !text.isEmpty()).toList();
  }

  /** A positive whole number from a variable. */
  public int number(String variable, int fallback) {
    String text = requireNonNullElse(variables.getVariable(variable), "").strip();
    if (text.isEmpty()) {
      return fallback;
    }
    if (!text.matches("[1-9]\\d{0,8}")) {
      throw new HistoryException(
          "Variable %s must be a positive whole number, not '%s'.".formatted(variable, text));
    }
    return Integer.parseInt(text);
  }

  public Context at(TransformMeta other) {
    return new Context(pipeline, other, variables, metadata);
  }

  /** The transforms with an enabled hop to this one, in the order of their hops. */
  public List<TransformMeta> inputs() {
    return hops()
        .filter(hop -> transform.equals(hop.getToTransform()))
        .map(PipelineHopMeta::getFromTransform)
        .toList();
  }

  public List<TransformMeta> outputs() {
    return hops()
        .filter(hop -> transform.equals(hop.getFromTransform()))
        .map(PipelineHopMeta::getToTransform)
        .toList();
  }

  private Stream<PipelineHopMeta> hops() {
    return IntStream.range(0, pipeline.nrPipelineHops())
        .mapToObj(pipeline::getPipelineHop)
        .filter(PipelineHopMeta::isEnabled);
  }

  /** Everything that feeds this transform, the nearest first. */
  public List<TransformMeta> upstream() {
    return reach(Context::inputs);
  }

  /** Everything that this transform feeds, the nearest first. */
  public List<TransformMeta> downstream() {
    return reach(Context::outputs);
  }

  private List<TransformMeta> reach(Function<Context, List<TransformMeta>> step) {
    List<TransformMeta> found = new ArrayList<>(step.apply(this));
    for (int i = 0; i < found.size(); i++) {
      step.apply(at(found.get(i))).stream()
          .filter(next -> !found.contains(next))
          .forEach(found::add);
    }
    return found;
  }

  public <T> Optional<T> nearestUpstream(Class<T> type) {
    return first(upstream(), type);
  }

  public <T> Optional<T> nearestDownstream(Class<T> type) {
    return first(downstream(), type);
  }

  private static <T> Optional<T> first(List<TransformMeta> transforms, Class<T> type) {
    return transforms.stream()
        .map(TransformMeta::getTransform)
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst();
  }

  /** The fields that an input declares, as this plugin's transforms will see them. */
  public IRowMeta fieldsOf(TransformMeta input) {
    // Hop caches layouts in a plain map, and hands out the cached objects.
    synchronized (pipeline) {
      try {
        return HopTypes.normal(pipeline.getTransformFields(variables, input, transform, null));
      } catch (HopTransformException e) {
        throw new HistoryException(
            "Cannot get the fields of '" + input.getName() + "': " + Failures.describe(e), e);
      }
    }
  }
}
