package SUN.reflect.annotation;

import goblet.Host;
import java.lang.annotation.Annotation;
import java.util.Map;
import jdk.internal.reflect.ConstantPool;

/** These are reached only where there is an annotation to read. */
class AnnotationParser {
    private static Map<?, ?> parseAnnotations2(byte[] raw, ConstantPool pool, Class<?> holder, Class<?>[] selected) {
        throw Host.unsupported("general reflection (annotations)");
    }

    private static Annotation[][] parseParameterAnnotations2(byte[] raw, ConstantPool pool, Class<?> holder) {
        throw Host.unsupported("general reflection (annotations)");
    }
}
