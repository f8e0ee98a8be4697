package jfrnative.harness;

import java.lang.reflect.AnnotatedElement;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** Repeats a {@link VmTest} for each VM that suits it, and supplies its parameter. */
final class VmTestExtension implements TestTemplateInvocationContextProvider, ExecutionCondition {
  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return true;
  }

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    return vmsFor(context).findAny().isPresent()
        ? ConditionEvaluationResult.enabled(null)
        : ConditionEvaluationResult.disabled("it suits none of the selected VMs");
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
    return vmsFor(context).map(Invocation::new);
  }

  private static Stream<Vm> vmsFor(ExtensionContext context) {
    List<AnnotatedElement> places = List.of(context.getRequiredTestClass(), context.getRequiredTestMethod());
    List<Trait> needs =
        places.stream()
            .map(place -> place.getAnnotation(Needs.class))
            .filter(Objects::nonNull)
            .flatMap(annotation -> Stream.of(annotation.value()))
            .toList();
    return Vms.selected(places.stream().anyMatch(place -> place.isAnnotationPresent(Core.class)))
        .filter(vm -> needs.stream().allMatch(vm::has));
  }

  private static final class Invocation
      implements TestTemplateInvocationContext, BeforeEachCallback, ParameterResolver {
    private final Vm vm;
    private Object argument;

    Invocation(Vm vm) {
      this.vm = vm;
    }

    @Override
    public String getDisplayName(int index) {
      return vm.name();
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(this);
    }

    // Made here and not in resolveParameter, which would wrap a skip or a failure in an error of its own.
    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
      String test = context.getRequiredTestMethod().getName();
      argument =
          List.of(context.getRequiredTestMethod().getParameterTypes()).contains(Run.class)
              ? ((ProgramTest) context.getRequiredTestInstance()).runFor(vm, test)
              : new Launch(vm, context.getRequiredTestClass().getSimpleName() + "." + test);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType().isInstance(argument);
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return argument;
    }
  }
}
