package goblet;

import java.util.HashMap;
import java.util.Map;

/** The Module objects of classes. */
public final class Modules {
    private static final Map<String, Module> NAMED = new HashMap<>();

    public static Module of(Class<?> member) {
        String name = Host.moduleName(member);
        if (name == null) return ClassPathLoader.INSTANCE.getUnnamedModule();
        Module module = NAMED.get(name);
        if (module == null) {
            module = Host.allocate(Module.class);
            ((JAVA.lang.Module) (Object) module).name = name;
            NAMED.put(name, module);
        }
        return module;
    }
}
